package counter

import (
	"math"
	"slices"
)

// A batch that is too large for memory is stored one range of link ids at a time, and read again for each range.

const (
	// sampleInterval is how many clicks one entry of batch.samples stands for.
	sampleInterval = 256
	// plannedFill is the share of the limits that a range is planned to use. The rest allows for a wrong estimate.
	plannedFill = 0.8
)

// hasLastLinks reports whether no links were left out for another reading.
func (b *batch) hasLastLinks() bool { return b.upTo == math.MaxInt64 }

// wants reports whether a link is in the present range.
func (b *batch) wants(linkID int64) bool { return linkID > b.after && linkID <= b.upTo }

// sample notes the link of one click in every sampleInterval. Only the first reading calls it.
func (b *batch) sample(linkID int64) {
	if b.clicksRead%sampleInterval == 0 {
		b.samples = append(b.samples, linkID)
	}
	b.clicksRead++
}

// dropHigherHalf narrows the present range, because it has outgrown the limits.
func (b *batch) dropHigherHalf() {
	ids := b.linkIDs()
	half := len(ids) / 2
	b.upTo = ids[half-1]
	for _, id := range ids[half:] {
		b.clickBytes -= cap(b.links[id].packed)
		delete(b.links, id)
	}
}

// startNextLinks prepares for reading the same part of the journal again, for the next range.
func (b *batch) startNextLinks() {
	b.after, b.upTo = b.upTo, b.nextRangeEnd()
	clear(b.links)
	b.clickBytes, b.malformed = 0, 0
	b.isReadAgain = true
}

// nextRangeEnd estimates up to which link the next range fits, from the memory that the present range's clicks took.
// A good estimate saves the work of adding clicks that dropHigherHalf would throw away.
func (b *batch) nextRangeEnd() int64 {
	if len(b.links) == 0 { // The files with this range's clicks have gone since the first reading.
		return math.MaxInt64
	}
	slices.Sort(b.samples)
	start, _ := slices.BinarySearch(b.samples, b.after+1)
	end, _ := slices.BinarySearch(b.samples, b.upTo+1)
	samplesInRange, laterSamples := end-start, b.samples[end:]
	fill := max(float64(b.clickBytes)/float64(b.clickLimit()), float64(len(b.links))/maxLinks)
	samplesThatFit := int(float64(samplesInRange) / fill * plannedFill)
	if samplesThatFit >= len(laterSamples) {
		return math.MaxInt64
	}
	return laterSamples[samplesThatFit]
}

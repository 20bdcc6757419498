package search

// Bytes returns how much the index holds for an owner.
func (x *Index) Bytes(ownerID int64) int {
	if entry, ok := x.owners.GetEntryQuietly(ownerID); ok {
		return entry.Value.size()
	}
	return 0
}

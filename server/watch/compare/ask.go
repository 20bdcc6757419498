package compare

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/linnetlinks/linnet/server/links/domain"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/outbound"
)

// answer is what the old service said about one address.
type answer struct {
	// failure is set if there was no status.
	failure *outbound.Error
	status  int
	// location is set only for a redirect that a browser would follow.
	location   string
	retryAfter time.Duration
	// fromHere is true if this Linnet answered a probe.
	fromHere bool
}

func (a answer) throttled() bool {
	return a.status == http.StatusTooManyRequests || a.status == http.StatusServiceUnavailable || a.retryAfter > 0
}

// headRefusals are what services answer that have no route for HEAD.
var headRefusals = []int{400, 403, 404, 405, 501}

// ask prefers HEAD, which most services do not count as a click.
func (s *Service) ask(ctx context.Context, address string) answer {
	a := s.send(ctx, http.MethodHead, address)
	hungUp := a.failure != nil && a.failure.Kind == outbound.Connection
	if hungUp || slices.Contains(headRefusals, a.status) && !a.throttled() && !a.fromHere {
		return s.send(ctx, http.MethodGet, address)
	}
	return a
}

func (s *Service) send(ctx context.Context, method, address string) answer {
	// A short body is read, so that the connection can be used again.
	response, failure := s.client.Do(ctx, outbound.Request{Method: method, URL: address, MaxBytes: 4 << 10})
	if failure != nil {
		return answer{failure: failure}
	}
	a := answer{status: response.Status, fromHere: response.Header.Get(domain.InstanceHeader) == s.Domains.InstanceMark}
	if response.IsRedirect() {
		a.location = resolve(address, response.Header.Get("Location"))
	} else if a.status >= http.StatusBadRequest {
		a.retryAfter = response.RetryAfter(s.Now())
	}
	return a
}

const (
	codePlaceholder = "{the code}"
	problemItself   = "The old address is answered by this Linnet, so comparing would prove nothing. " +
		"If its DNS has been switched, give another address of the old service."
)

// probe asks about a code that no service has. Names cannot tell whose server an address is, because a domain is
// usually added to Linnet before its DNS is switched.
func (s *Service) probe(ctx context.Context, oldURL string) (_ answer, code string) {
	code = domain.ProbePrefix + strings.ToLower(rand.Text())
	return s.ask(ctx, addressOf(oldURL, code)), code
}

// examine returns where the old service sends unknown codes, if anywhere, or why it cannot be compared with.
func (s *Service) examine(ctx context.Context, oldURL string) (notFoundURL string, _ error) {
	a, code := s.probe(ctx, oldURL)
	var cause string
	switch {
	case a.fromHere:
		cause = problemItself
	case a.failure != nil || a.throttled():
		cause = "The old service cannot be asked now. " + a.whyNoAnswer()
	case a.location != "" && leadsToItself(addressOf(oldURL, code), a.location):
		cause = "That address only redirects to " + strings.TrimSuffix(a.location, "/"+code) + ". Give that instead."
	default:
		return strings.ReplaceAll(a.location, code, codePlaceholder), nil
	}
	return "", fault.At("oldUrl", fault.Invalid, "%s", cause)
}

// judge returns the outcome for a code whose link leads to url.
func (a answer) judge(c *Comparison, code, url string) (_ Outcome, reason string) {
	notFoundURL := strings.ReplaceAll(c.notFoundURL, codePlaceholder, addressOf("", code)[1:])
	switch {
	case a.status == http.StatusNotFound || a.status == http.StatusGone:
		return NotKnown, fmt.Sprintf("It answered %d.", a.status)
	case a.location == "":
		return NoAnswer, a.whyNoAnswer()
	case sameAddress(a.location, url):
		return Same, ""
	case notFoundURL != "" && sameAddress(a.location, notFoundURL):
		return NotKnown, "It redirects as it does for unknown codes."
	case leadsToItself(addressOf(c.OldURL, code), a.location):
		return NoAnswer, "It redirects to the same short URL."
	default:
		return Different, ""
	}
}

func (a answer) whyNoAnswer() string {
	switch {
	case a.failure != nil:
		return a.failure.Message
	case a.throttled():
		return fmt.Sprintf("It is limiting requests, or is busy (%d).", a.status)
	case a.status < http.StatusMultipleChoices:
		return fmt.Sprintf("It showed a page in place of a redirect (%d).", a.status)
	case a.status < http.StatusBadRequest:
		return fmt.Sprintf("It answered %d without an address to follow.", a.status)
	default:
		return fmt.Sprintf("It answered with the error %d.", a.status)
	}
}

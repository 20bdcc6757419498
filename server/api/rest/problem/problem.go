// Package problem gives a fault the form of RFC 9457, in which all REST routes send their errors.
package problem

import (
	"maps"
	"net/http"

	"github.com/linnetlinks/linnet/server/api"
	"github.com/linnetlinks/linnet/server/platform/fault"
)

// MediaType is the Content-Type of a problem.
const MediaType = "application/problem+json"

// Problem is the body of an error. The doc tags become descriptions in the OpenAPI document.
type Problem struct {
	Type   string     `json:"type" doc:"Always about:blank."`
	Title  string     `json:"title" doc:"The name of the HTTP status."`
	Status int        `json:"status" doc:"The HTTP status."`
	Detail string     `json:"detail" doc:"What went wrong, in English. It may be shown to a person."`
	Code   fault.Code `json:"code" doc:"What a program should look at, such as INVALID, TAKEN, STALE or NOT_FOUND."`
	Field  string     `json:"field,omitempty" doc:"The field, parameter or header at fault, such as rules.0.url."`

	headers http.Header
}

// New returns a fault's problem, with the usual status for its code.
func New(f *fault.Error) *Problem { return WithStatus(api.StatusOf(f), f) }

// WithStatus is New for a fault that HTTP has a more exact status for.
func WithStatus(status int, f *fault.Error) *Problem {
	return &Problem{
		Type:   "about:blank",
		Title:  http.StatusText(status),
		Status: status,
		Detail: f.Message,
		Code:   f.Code,
		Field:  f.Field,

		headers: api.HeadersOf(f),
	}
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements huma.StatusError.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType implements huma.ContentTypeFilter.
func (*Problem) ContentType(string) string { return MediaType }

// GetHeaders implements huma.HeadersError.
func (p *Problem) GetHeaders() http.Header { return p.headers }

// Write sends the problem as the whole answer.
func (p *Problem) Write(w http.ResponseWriter) {
	maps.Copy(w.Header(), p.GetHeaders())
	api.WriteJSON(w, p.Status, MediaType, p)
}

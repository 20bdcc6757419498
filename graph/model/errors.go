package model

import "github.com/linnetlinks/linnet/server/platform/fault"

// UserError is a mistake that the person can correct.
type UserError struct {
	Code    fault.Code
	Field   *string
	Message string
}

// UserErrors sorts an error into the payload, if the person can correct it, or
// else leaves it to be a top-level error.
func UserErrors(err error) ([]*UserError, error) {
	f := fault.As(err)
	if f == nil || !f.Correctable() {
		return nil, err
	}
	mistake := &UserError{Code: f.Code, Message: f.Message}
	if f.Field != "" {
		mistake.Field = &f.Field
	}
	return []*UserError{mistake}, nil
}

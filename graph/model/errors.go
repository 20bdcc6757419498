package model

import "github.com/linnetlinks/linnet/server/platform/fault"

// UserError is an error in the input that the user can correct.
type UserError struct {
	Code    fault.Code
	Field   *string
	Message string
}

// UserErrors returns err as the userErrors of a payload, if the user can correct it. Any other error is returned
// unchanged, to become a top-level error.
func UserErrors(err error) ([]*UserError, error) {
	f := fault.As(err)
	if f == nil || !f.Correctable() {
		return nil, err
	}
	userError := &UserError{Code: f.Code, Message: f.Message}
	if f.Field != "" {
		userError.Field = &f.Field
	}
	return []*UserError{userError}, nil
}

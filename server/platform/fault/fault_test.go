package fault

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestOnlyMistakesInInputAreCorrectable(t *testing.T) {
	for code, want := range map[Code]bool{
		Invalid: true, Taken: true, Reserved: true, Blocked: true, NotFound: true, WrongCredentials: true,
		StorageFull:     true,
		Unauthenticated: false, Forbidden: false, BadRequest: false,
		RateLimited: false, Unavailable: false, Internal: false,
	} {
		if New(code, "").Correctable() != want {
			t.Errorf("%s: Correctable is not %v", code, want)
		}
	}
}

func TestInMovesACopyOfAWrappedFault(t *testing.T) {
	original := At("url", Taken, "%s is taken.", "100%d")
	moved := WithField("alias", fmt.Errorf("private detail: %w", original))
	if *As(moved) != (Error{Code: Taken, Field: "alias", Message: "100%d is taken."}) || original.Field != "url" {
		t.Fatalf("moved %#v, original %#v", moved, original)
	}
	if !Is(moved, Taken) || Is(moved, Invalid) {
		t.Fatal("Is does not go by the code")
	}
}

func TestOtherErrorsAreNoFaults(t *testing.T) {
	for _, err := range []error{nil, io.EOF} {
		if As(err) != nil || Is(err, Internal) || !errors.Is(WithField("url", err), err) {
			t.Errorf("%v is taken for a fault", err)
		}
	}
}

package v1

import (
	"context"
	"io"
	"reflect"
	"time"

	"github.com/linnetlinks/linnet/server/platform/fair"
	"github.com/linnetlinks/linnet/server/platform/fault"
	"github.com/linnetlinks/linnet/server/platform/text"
)

const (
	maxAnswerBytes = 64 << 20
	// valueBytes is the JSON of a value apart from its name and text: punctuation, and a number or time.
	valueBytes = 36
	// answerCopies allows for the encoder's buffer, which grows by doubling.
	answerCopies = 2
	writeTimeout = 60 * time.Second
)

var errAnswerTooLarge = fault.New(fault.BadRequest, "The answer would be larger than 64 MiB. Ask for less at a time.")

// answer is the output of an operation that has only a body.
type answer[T any] struct{ Body T }

// chargeAnswer counts an output against its caller's memory before it is encoded.
func chargeAnswer(ctx context.Context, output any) error {
	size := encodedBytes(reflect.ValueOf(output))
	if size > maxAnswerBytes {
		return errAnswerTooLarge
	}
	return fair.ChargeMemory(ctx, int64(answerCopies*size))
}

// encodedBytes is an upper estimate of a value's JSON.
func encodedBytes(value reflect.Value) int {
	value = reflect.Indirect(value)
	size := valueBytes
	switch kind := value.Kind(); {
	case kind == reflect.String:
		size += textBytes(value.String())
	case kind == reflect.Slice && value.Type().Elem().Kind() != reflect.Uint8: // A picture is charged as it is drawn.
		for i := range value.Len() {
			size += encodedBytes(value.Index(i))
		}
	case kind == reflect.Struct && value.Type() != reflect.TypeFor[time.Time]():
		for field, content := range value.Fields() {
			size += len(field.Name) + encodedBytes(content)
		}
	}
	return size
}

func textBytes(text string) int {
	size := len(text)
	for _, r := range text {
		if r < ' ' || r == '\u2028' || r == '\u2029' {
			size += len(`u0000`)
		} else if r == '"' || r == '\\' {
			size++
		}
	}
	return size
}

func writeJSON(w io.Writer, body any) error {
	return text.JSONEncoder(w).Encode(body)
}

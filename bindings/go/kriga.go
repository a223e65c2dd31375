// Package kriga does Gaussian-process regression, classification, experimental design,
// optimization and bandits, through the kriga library.
//
// Any number of goroutines may use a [GP], [Study] or [Bandit] at once. Close frees its memory
// when the calls in flight end; the garbage collector does so otherwise.
package kriga

// #cgo pkg-config: kriga
// #include <kriga/kriga.h>
import "C"

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"
)

// Version returns the version of the library that was loaded.
func Version() string { return C.GoString(C.kriga_version()) }

// A Status is a kind of failure, for use with [errors.Is].
type Status int

// The statuses.
const (
	ErrInvalidArgument Status = C.KRIGA_INVALID_ARGUMENT // NaN, a wrong size, a value out of range
	ErrUnknownName     Status = C.KRIGA_UNKNOWN_NAME     // of an option
	ErrInvalidFormula  Status = C.KRIGA_INVALID_FORMULA
	ErrOutOfMemory     Status = C.KRIGA_OUT_OF_MEMORY
	ErrNumerical       Status = C.KRIGA_NUMERICAL // overflow, or a covariance of zero
	ErrInternal        Status = C.KRIGA_INTERNAL  // a fault in kriga
	ErrInvalidFile     Status = C.KRIGA_INVALID_FILE
	ErrExhausted       Status = C.KRIGA_EXHAUSTED // a study has too few new points left
)

func (s Status) Error() string { return fmt.Sprint("kriga: status ", int(s)) }

// ErrClosed is the error of a value that was closed, or never made.
var ErrClosed = errors.New("kriga: use of a closed handle")

// An Error names its cause, and often the mend. The call that returned it changed nothing.
type Error struct {
	Status  Status
	Message string
}

func (e *Error) Error() string { return "kriga: " + e.Message }

// Unwrap returns the status.
func (e *Error) Unwrap() error { return e.Status }

type (
	status   = C.kriga_status
	errorOut = **C.kriga_error
)

func call(f func(errorOut) status) error {
	var raw *C.kriga_error
	s := f(&raw)
	if s == C.KRIGA_OK {
		return nil
	}
	defer C.kriga_error_free(raw)
	return &Error{Status(s), C.GoString(C.kriga_error_message(raw))}
}

func invalid(format string, values ...any) error {
	return &Error{ErrInvalidArgument, fmt.Sprintf(format, values...)}
}

// The library cannot see the length of a slice. An optional one may be nil.
func checkLength[T any](name string, values []T, wanted int, optional bool) error {
	if len(values) == wanted || (optional && values == nil) {
		return nil
	}
	return invalid("%s has %d entries, not %d", name, len(values), wanted)
}

// zeros refuses a size at which make would end the process.
func zeros[T any](height, width int) ([]T, error) {
	const most = 1 << 31
	if height < 0 || (width > 0 && height > most/width) {
		return nil, invalid("cannot return %d rows of %d; the limit is %d numbers", height, width, most)
	}
	return make([]T, height*width), nil
}

func unlessFailed[T any](value T, err error) (T, error) {
	if err != nil {
		var none T
		return none, err
	}
	return value, nil
}

func doubles(values []float64) *C.double { return (*C.double)(unsafe.SliceData(values)) }

func length[T any](values []T) C.int64_t { return C.int64_t(len(values)) }

func int64s(values []int) *C.int64_t {
	wide := make([]C.int64_t, len(values))
	for i, value := range values {
		wide[i] = C.int64_t(value)
	}
	return unsafe.SliceData(wide)
}

func cText(text string) (*C.char, error) {
	if strings.ContainsRune(text, 0) {
		return nil, invalid("%q contains a NUL character", text)
	}
	return (*C.char)(unsafe.Pointer(unsafe.StringData(text + "\x00"))), nil
}

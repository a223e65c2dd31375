package kriga

// #include <kriga/kriga.h>
import "C"

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// A handle owns a C pointer. It is freed after close and the last call, or else by the collector.
type handle[P any] struct {
	pointer P
	free    func(P)
	users   atomic.Int64 // the calls in flight, and one more until it is closed
	closed  atomic.Bool
	cleanup runtime.Cleanup
}

func newHandle[P any](free func(P), create func(*P, errorOut) status) (*handle[P], error) {
	var pointer P
	if err := call(func(e errorOut) status { return create(&pointer, e) }); err != nil {
		return nil, err
	}
	h := &handle[P]{pointer: pointer, free: free}
	h.users.Store(1)
	h.cleanup = runtime.AddCleanup(h, free, pointer)
	return h, nil
}

// hold keeps the pointer valid while use runs.
func (h *handle[P]) hold(use func(P) error) error {
	for {
		if h == nil || h.closed.Load() {
			return ErrClosed
		}
		if n := h.users.Load(); n > 0 && h.users.CompareAndSwap(n, n+1) {
			defer h.release()
			return use(h.pointer)
		}
	}
}

func (h *handle[P]) call(f func(P, errorOut) status) error {
	return h.hold(func(p P) error { return call(func(e errorOut) status { return f(p, e) }) })
}

func (h *handle[P]) release() {
	if h.users.Add(-1) == 0 {
		h.cleanup.Stop()
		h.free(h.pointer)
	}
}

func (h *handle[P]) close() error {
	if h != nil && !h.closed.Swap(true) {
		h.release()
	}
	return nil
}

// Another goroutine's call may lengthen the file after its size was asked.
func (h *handle[P]) save(write func(P, unsafe.Pointer, C.int64_t, *C.int64_t, errorOut) status) ([]byte, error) {
	var size C.int64_t
	for file := []byte(nil); ; file = make([]byte, size+size/8) {
		err := h.call(func(p P, e errorOut) status {
			return write(p, bytesOf(file), length(file), &size, e)
		})
		if size <= length(file) {
			return unlessFailed(file[:size], err)
		}
	}
}

func bytesOf(file []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(file)) }

package kriga

/*
#include <kriga/kriga.h>
extern int32_t goKrigaProgress(kriga_report*, void*);
extern int32_t goKrigaLoss(double*, double*, int64_t, double*, void*);
extern int32_t goKrigaPenalty(double*, int64_t, double*, int64_t, double*, void*);
extern int32_t goKrigaObjective(double*, int64_t, double*, void*);
*/
import "C"

import (
	"context"
	"errors"
	"runtime/cgo"
	"slices"
	"unsafe"
)

// Callbacks run on the calling goroutine, and any may be nil. A panic in one aborts the call, and
// goes on from there.
type Callbacks struct {
	// Progress is called between evaluations. False ends the call with the best so far.
	Progress func(soFar Report) bool
	// Loss is for a fit by BPO: the loss of the value f where the reading is y.
	Loss func(f, y float64) float64
	// Penalty is for a fit by BPO: the penalty of the density p at theta.
	Penalty func(p float64, theta []float64) float64

	objective func(x []float64) float64
}

type relay struct {
	Callbacks
	ctx      context.Context
	panicked any
}

// The callbacks as C takes them.
type rawCallbacks struct {
	progress  C.kriga_progress_fn
	loss      C.kriga_loss_fn
	penalty   C.kriga_penalty_fn
	objective C.kriga_objective_fn
	user      unsafe.Pointer
}

// run returns the context's error if that ended the call.
func (callbacks Callbacks) run(ctx context.Context, use func(rawCallbacks) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r := &relay{Callbacks: callbacks, ctx: ctx}
	h := cgo.NewHandle(r)
	defer h.Delete()
	raw := rawCallbacks{objective: C.kriga_objective_fn(C.goKrigaObjective), user: unsafe.Pointer(&h)}
	if r.Progress != nil || ctx.Done() != nil {
		raw.progress = C.kriga_progress_fn(C.goKrigaProgress)
	}
	if r.Loss != nil {
		raw.loss = C.kriga_loss_fn(C.goKrigaLoss)
	}
	if r.Penalty != nil {
		raw.penalty = C.kriga_penalty_fn(C.goKrigaPenalty)
	}
	err := use(raw)
	if r.panicked != nil {
		panic(r.panicked)
	}
	if errors.Is(err, Status(C.KRIGA_ABORTED)) && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func guarded(user unsafe.Pointer, goOn func(*relay) bool) (answer C.int32_t) {
	r := (*cgo.Handle)(user).Value().(*relay)
	defer func() {
		if r.panicked = recover(); r.panicked != nil {
			answer = C.KRIGA_ABORT
		}
	}()
	if r.ctx.Err() != nil {
		return C.KRIGA_ABORT
	}
	if goOn(r) {
		return C.KRIGA_CONTINUE
	}
	return C.KRIGA_STOP
}

func borrowed(values *C.double, count C.int64_t) []float64 {
	return unsafe.Slice((*float64)(values), count)
}

//export goKrigaProgress
func goKrigaProgress(soFar *C.kriga_report, user unsafe.Pointer) C.int32_t {
	return guarded(user, func(r *relay) bool { return r.Progress == nil || r.Progress(copyReport(soFar)) })
}

//export goKrigaLoss
func goKrigaLoss(f, y *C.double, count C.int64_t, out *C.double, user unsafe.Pointer) C.int32_t {
	return guarded(user, func(r *relay) bool {
		readings, losses := borrowed(y, count), borrowed(out, count)
		for k, value := range borrowed(f, count) {
			losses[k] = r.Loss(value, readings[k])
		}
		return true
	})
}

//export goKrigaPenalty
func goKrigaPenalty(p *C.double, count C.int64_t, theta *C.double, size C.int64_t, out *C.double, user unsafe.Pointer) C.int32_t {
	return guarded(user, func(r *relay) bool {
		at, penalties := slices.Clone(borrowed(theta, size)), borrowed(out, count)
		for k, density := range borrowed(p, count) {
			penalties[k] = r.Penalty(density, at)
		}
		return true
	})
}

//export goKrigaObjective
func goKrigaObjective(x *C.double, d C.int64_t, out *C.double, user unsafe.Pointer) C.int32_t {
	return guarded(user, func(r *relay) bool {
		*out = C.double(r.objective(slices.Clone(borrowed(x, d))))
		return true
	})
}

package kriga

// #include <kriga/kriga.h>
import "C"

import (
	"context"
	"unsafe"
)

// A GP is a Gaussian process given data: a regression, or with the likelihood probit a
// classifier. It never changes.
type GP struct{ h *handle[rawGP] }

type rawGP = *C.kriga_gp

// Fit learns the hyperparameters, and conditions on the data. The context cancels it.
func Fit(ctx context.Context, data Data, options Options) (*GP, error) {
	return FitWith(ctx, data, options, Callbacks{})
}

// FitWith is [Fit] with callbacks.
func FitWith(ctx context.Context, data Data, options Options, callbacks Callbacks) (*GP, error) {
	gp := &GP{}
	return unlessFailed(gp, data.with(func(raw *C.kriga_data) error {
		return gp.learn(ctx, options, callbacks, func(o *C.kriga_options, c rawCallbacks, out *rawGP, e errorOut) status {
			if c.loss == nil && c.penalty == nil {
				return C.kriga_gp_fit(raw, o, c.progress, c.user, out, e)
			}
			return C.kriga_gp_fit_custom(raw, o, c.loss, c.penalty, c.progress, c.user, out, e)
		})
	}))
}

// Refit learns them again on the present readings, from where they are.
func (gp *GP) Refit(ctx context.Context, changes Options) (*GP, error) {
	return gp.RefitWith(ctx, changes, Callbacks{})
}

// RefitWith is [GP.Refit] with callbacks.
func (gp *GP) RefitWith(ctx context.Context, changes Options, callbacks Callbacks) (*GP, error) {
	next := &GP{}
	return unlessFailed(next, gp.h.hold(func(p rawGP) error {
		return next.learn(ctx, changes, callbacks, func(o *C.kriga_options, c rawCallbacks, out *rawGP, e errorOut) status {
			return C.kriga_gp_refit(p, o, c.loss, c.penalty, c.progress, c.user, out, e)
		})
	}))
}

func (gp *GP) learn(ctx context.Context, options Options, callbacks Callbacks, f func(*C.kriga_options, rawCallbacks, *rawGP, errorOut) status) error {
	return callbacks.run(ctx, func(c rawCallbacks) (err error) {
		gp.h, err = create(options, "gp", freeGP, func(o *C.kriga_options, out *rawGP, e errorOut) status { return f(o, c, out, e) })
		return err
	})
}

// derive makes a model from another handle.
func derive[P any](from *handle[P], f func(P, *rawGP, errorOut) status) (*GP, error) {
	gp := &GP{}
	return unlessFailed(gp, from.hold(func(p P) (err error) {
		gp.h, err = newHandle(freeGP, func(out *rawGP, e errorOut) status { return f(p, out, e) })
		return err
	}))
}

// Update returns a model with the added readings and without the removed ones, which are numbered
// from 0, oldest first. The hyperparameters are held. Either argument may be nil.
func (gp *GP) Update(add *Data, remove []int) (next *GP, err error) {
	update := func(raw *C.kriga_data) error {
		next, err = derive(gp.h, func(p rawGP, out *rawGP, e errorOut) status {
			return C.kriga_gp_update(p, raw, int64s(remove), length(remove), nil, out, e)
		})
		return err
	}
	if add == nil {
		err = update(nil)
	} else {
		err = add.with(update)
	}
	return next, err
}

// Condition returns a model that has these readings too.
func (gp *GP) Condition(data Data) (next *GP, err error) {
	err = data.with(func(raw *C.kriga_data) error {
		next, err = derive(gp.h, func(p rawGP, out *rawGP, e errorOut) status { return C.kriga_gp_condition(p, raw, out, e) })
		return err
	})
	return next, err
}

// Size returns the number of readings, and of inputs.
func (gp *GP) Size() (n, d int, err error) {
	var readings, inputs C.int64_t
	err = gp.h.call(func(p rawGP, e errorOut) status { return C.kriga_gp_size(p, &readings, &inputs, e) })
	return int(readings), int(inputs), err
}

// Report returns what the fit found.
func (gp *GP) Report() (Report, error) {
	return gp.h.report(func(p rawGP, out **C.kriga_report, e errorOut) status { return C.kriga_gp_report(p, out, e) })
}

// ThetaQuantile returns each hyperparameter's quantile under the learned distribution.
func (gp *GP) ThetaQuantile(level float64) ([]float64, error) {
	report, err := gp.Report()
	if err != nil {
		return nil, err
	}
	theta := report.Lists["theta"]
	return unlessFailed(theta, gp.h.call(func(p rawGP, e errorOut) status {
		return C.kriga_gp_theta_quantile(p, C.double(level), doubles(theta), length(theta), e)
	}))
}

// LogDensity returns the log predictive density of each new reading by itself.
func (gp *GP) LogDensity(data Data) ([]float64, error) {
	out := make([]float64, len(data.Y))
	return unlessFailed(out, data.with(func(raw *C.kriga_data) error {
		return gp.h.call(func(p rawGP, e errorOut) status { return C.kriga_gp_log_density(p, raw, doubles(out), e) })
	}))
}

// LeaveOneOut predicts each training reading from the others.
func (gp *GP) LeaveOneOut() (mean, variance, logDensity []float64, err error) {
	n, _, _ := gp.Size() // the next call fails as this one does
	mean, variance, logDensity = make([]float64, n), make([]float64, n), make([]float64, n)
	return mean, variance, logDensity, gp.h.call(func(p rawGP, e errorOut) status {
		return C.kriga_gp_leave_one_out(p, doubles(mean), doubles(variance), doubles(logDensity), e)
	})
}

// LogEvidence returns the log evidence at any theta, in the order of the report's theta_names.
func (gp *GP) LogEvidence(theta []float64) (value float64, gradient []float64, err error) {
	gradient = make([]float64, len(theta))
	err = gp.h.call(func(p rawGP, e errorOut) status {
		return C.kriga_gp_log_evidence(p, doubles(theta), length(theta), (*C.double)(&value), doubles(gradient), e)
	})
	return value, gradient, err
}

// LeaveOneOutScore is the same for the sum of the leave-one-out log densities.
func (gp *GP) LeaveOneOutScore(theta []float64) (value float64, gradient []float64, err error) {
	gradient = make([]float64, len(theta))
	err = gp.h.call(func(p rawGP, e errorOut) status {
		return C.kriga_gp_leave_one_out_score(p, doubles(theta), length(theta), (*C.double)(&value), doubles(gradient), e)
	})
	return value, gradient, err
}

// LoadGP reads what MarshalBinary wrote, in any language and in this or an earlier release. Of the
// options, only threads counts.
func LoadGP(file []byte, options Options) (*GP, error) {
	h, err := create(options, "gp", freeGP, func(o *C.kriga_options, out *rawGP, e errorOut) status {
		return C.kriga_gp_load(bytesOf(file), length(file), o, out, e)
	})
	return unlessFailed(&GP{h: h}, err)
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (gp *GP) MarshalBinary() ([]byte, error) {
	return gp.h.save(func(p rawGP, file unsafe.Pointer, capacity C.int64_t, size *C.int64_t, e errorOut) status {
		return C.kriga_gp_save(p, file, capacity, size, e)
	})
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. No other call may overlap it.
func (gp *GP) UnmarshalBinary(file []byte) error {
	loaded, err := LoadGP(file, nil)
	if err != nil {
		return err
	}
	gp.h, loaded.h = loaded.h, gp.h
	return loaded.Close()
}

// Close frees the memory, once the calls in flight have ended.
func (gp *GP) Close() error { return gp.h.close() }

func freeGP(p rawGP) { C.kriga_gp_free(p) }

package kriga

// #include <kriga/kriga.h>
import "C"

import (
	"cmp"
	"context"
	"unsafe"
)

// A Selection has the picks that were made, in their order.
type Selection struct {
	Indices []int
	Gains   []float64
	Report  Report
}

// Select picks up to count of the candidates x to measure next.
func (gp *GP) Select(ctx context.Context, x Points, count int, options Options) (Selection, error) {
	return gp.SelectWith(ctx, x, count, options, Callbacks{})
}

// SelectWith is [GP.Select] with progress after each pick.
func (gp *GP) SelectWith(ctx context.Context, x Points, count int, options Options, callbacks Callbacks) (s Selection, err error) {
	picks, err := zeros[C.int64_t](min(count, x.Len()+1), 1) // one too many has the same ending as more
	if err = cmp.Or(x.check(), err); err != nil {
		return s, err
	}
	gains := make([]float64, len(picks))
	err = callbacks.run(ctx, func(c rawCallbacks) error {
		return options.with("select", func(o *C.kriga_options) error {
			s.Report, err = gp.h.report(func(p rawGP, out **C.kriga_report, e errorOut) status {
				return C.kriga_gp_select(p, doubles(x.Values), x.m(), x.d(), length(picks), o, c.progress, c.user,
					unsafe.SliceData(picks), doubles(gains), out, e)
			})
			return err
		})
	})
	for i, pick := range picks {
		if pick >= 0 {
			s.Indices, s.Gains = append(s.Indices, int(pick)), gains[:i+1]
		}
	}
	return unlessFailed(s, err)
}

// Score returns the gain that each point would have as the first pick.
func (gp *GP) Score(x Points, options Options) (gains []float64, err error) {
	err = options.with("select", func(o *C.kriga_options) error {
		gains, err = gp.h.rows(x, 1, func(p rawGP, out *C.double, e errorOut) status {
			return C.kriga_gp_score(p, doubles(x.Values), x.m(), x.d(), o, out, e)
		})
		return err
	})
	return gains, err
}

// Sobol returns n points of a scrambled Sobol sequence in the unit cube.
func Sobol(n, d int, seed int64) (Points, error) {
	return design(n, d, func(out *C.double, e errorOut) status {
		return C.kriga_design_sobol(C.int64_t(n), C.int64_t(d), C.int64_t(seed), out, e)
	})
}

// LatinHypercube returns a Latin hypercube of n points that lie far apart.
func LatinHypercube(n, d int, seed int64) (Points, error) {
	return design(n, d, func(out *C.double, e errorOut) status {
		return C.kriga_design_latin_hypercube(C.int64_t(n), C.int64_t(d), C.int64_t(seed), out, e)
	})
}

// The first call checks the sizes, before any memory is taken.
func design(n, d int, fill func(*C.double, errorOut) status) (Points, error) {
	if err := call(func(e errorOut) status { return fill(nil, e) }); err != nil {
		return Points{}, err
	}
	x := make([]float64, n*d)
	return unlessFailed(Points{x, d}, call(func(e errorOut) status { return fill(doubles(x), e) }))
}

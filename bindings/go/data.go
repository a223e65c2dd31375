package kriga

// #include <kriga/kriga.h>
import "C"

import "cmp"

// Points are rows of D numbers, one after another.
type Points struct {
	Values []float64
	D      int
}

// Point returns one point.
func Point(x ...float64) Points { return Points{x, len(x)} }

// Scalars returns points of one input each.
func Scalars(x ...float64) Points { return Points{x, 1} }

// Len returns the number of points.
func (x Points) Len() int { return len(x.Values) / max(x.D, 1) }

func (x Points) check() error {
	if x.D < 1 || len(x.Values)%x.D != 0 {
		return invalid("%d numbers are not whole rows of %d", len(x.Values), x.D)
	}
	return nil
}

func (x Points) m() C.int64_t { return C.int64_t(x.Len()) }
func (x Points) d() C.int64_t { return C.int64_t(x.D) }

// Data are a reading Y, or a label of 0 or 1, for each point.
type Data struct {
	X             Points
	Y             []float64
	NoiseVariance []float64 // nil, or each reading's known one
}

func (data Data) with(use func(*C.kriga_data) error) error {
	x := data.X
	err := cmp.Or(x.check(), checkLength("Y", data.Y, x.Len(), false),
		checkLength("NoiseVariance", data.NoiseVariance, x.Len(), true))
	if err != nil {
		return err
	}
	var raw *C.kriga_data
	err = call(func(e errorOut) status {
		return C.kriga_data_new(doubles(x.Values), x.m(), x.d(), doubles(data.Y), doubles(data.NoiseVariance), &raw, e)
	})
	if err != nil {
		return err
	}
	defer C.kriga_data_free(raw)
	return use(raw)
}

package kriga

// #include <kriga/kriga.h>
import "C"

import "slices"

// A Space is what a study may vary. A point has a number for each parameter, in this order.
type Space []Part

// A Part of a space is a parameter, a constraint, a measured outcome or a pool.
type Part func(rawSpace) error

type rawSpace = *C.kriga_space

func (space Space) with(use func(rawSpace) error) error {
	var s rawSpace
	if err := call(func(e errorOut) status { return C.kriga_space_new(&s, e) }); err != nil {
		return err
	}
	defer C.kriga_space_free(s)
	for _, step := range append(slices.Clone(space), use) {
		if err := step(s); err != nil {
			return err
		}
	}
	return nil
}

func named(name string, add func(rawSpace, *C.char, errorOut) status) Part {
	return func(s rawSpace) error {
		text, err := cText(name)
		if err != nil {
			return err
		}
		return call(func(e errorOut) status { return add(s, text, e) })
	}
}

// Real is a parameter that takes any value from low to high.
func Real(name string, low, high float64) Part {
	return named(name, func(s rawSpace, text *C.char, e errorOut) status {
		return C.kriga_space_add_real(s, text, C.double(low), C.double(high), e)
	})
}

// Log is the same for positive values whose ratios matter.
func Log(name string, low, high float64) Part {
	return named(name, func(s rawSpace, text *C.char, e errorOut) status {
		return C.kriga_space_add_log(s, text, C.double(low), C.double(high), e)
	})
}

// Integer takes each integer from low to high, both included.
func Integer(name string, low, high int) Part {
	return named(name, func(s rawSpace, text *C.char, e errorOut) status {
		return C.kriga_space_add_integer(s, text, C.int64_t(low), C.int64_t(high), e)
	})
}

// Stepped takes low, low + step, … up to high.
func Stepped(name string, low, high, step float64) Part {
	return named(name, func(s rawSpace, text *C.char, e errorOut) status {
		return C.kriga_space_add_stepped(s, text, C.double(low), C.double(high), C.double(step), e)
	})
}

// Categorical is one of count choices that have no order, coded from 0.
func Categorical(name string, count int) Part {
	return named(name, func(s rawSpace, text *C.char, e errorOut) status {
		return C.kriga_space_add_categorical(s, text, C.int64_t(count), e)
	})
}

// Measured is an outcome that each trial measures, and that should lie from low to high.
func Measured(name string, low, high float64) Part {
	return named(name, func(s rawSpace, text *C.char, e errorOut) status {
		return C.kriga_space_add_measured(s, text, C.double(low), C.double(high), e)
	})
}

// Constraint demands low ≤ Σ coefficient · parameter ≤ high, of the parameters before it.
func Constraint(coefficients []float64, low, high float64) Part {
	return func(s rawSpace) error {
		return call(func(e errorOut) status {
			return C.kriga_space_add_constraint(s, doubles(coefficients), length(coefficients), C.double(low), C.double(high), e)
		})
	}
}

// Pool limits suggestions to these points.
func Pool(x Points) Part {
	return func(p rawSpace) error {
		if err := x.check(); err != nil {
			return err
		}
		return call(func(e errorOut) status { return C.kriga_space_set_pool(p, doubles(x.Values), x.m(), x.d(), e) })
	}
}

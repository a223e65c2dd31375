package kriga

// #include <kriga/kriga.h>
import "C"

import (
	"cmp"
	"context"
	"unsafe"
)

// A Study does optimization or active learning, by ask and tell. Calls on one take turns.
type Study struct{ h *handle[rawStudy] }

type rawStudy = *C.kriga_study

// A Trial is a point to try, and the number to tell its result by.
type Trial struct {
	Number int64
	X      []float64
}

// A Result is a trial's in full.
type Result struct {
	Values        []float64 // the objective, and then each measured outcome
	NoiseVariance []float64 // nil, or one for each value
	X             []float64 // nil, or the settings that were really used
}

// NewStudy returns a study with no trials.
func NewStudy(space Space, options Options) (*Study, error) {
	s := &Study{}
	return unlessFailed(s, space.with(func(raw rawSpace) (err error) {
		s.h, err = create(options, "study", freeStudy, func(o *C.kriga_options, out *rawStudy, e errorOut) status {
			return C.kriga_study_new(raw, o, out, e)
		})
		return err
	}))
}

// Size returns the number of trials, and of parameters.
func (s *Study) Size() (trials, d int, err error) {
	var made, parameters C.int64_t
	err = s.h.call(func(p rawStudy, e errorOut) status { return C.kriga_study_size(p, &made, &parameters, e) })
	return int(made), int(parameters), err
}

// Ask suggests count new points, to try side by side.
func (s *Study) Ask(ctx context.Context, count int) ([]Trial, error) {
	return s.AskWith(ctx, count, Callbacks{})
}

// AskWith is [Study.Ask] with progress after each point.
func (s *Study) AskWith(ctx context.Context, count int, callbacks Callbacks) (trials []Trial, err error) {
	_, d, err := s.Size()
	x, tooMany := zeros[float64](count, d)
	if err = cmp.Or(err, tooMany); err != nil {
		return nil, err
	}
	numbers := make([]C.int64_t, count)
	err = callbacks.run(ctx, func(c rawCallbacks) error {
		return s.h.call(func(p rawStudy, e errorOut) status {
			return C.kriga_study_ask(p, length(numbers), C.int64_t(d), c.progress, c.user, doubles(x), unsafe.SliceData(numbers), e)
		})
	})
	for i, number := range numbers {
		if number >= 0 {
			trials = append(trials, Trial{int64(number), x[i*d : (i+1)*d : (i+1)*d]})
		}
	}
	return unlessFailed(trials, err)
}

// Add makes trials of your own points, and returns their numbers.
func (s *Study) Add(x Points) ([]int64, error) {
	if err := x.check(); err != nil {
		return nil, err
	}
	numbers := make([]int64, x.Len())
	return unlessFailed(numbers, s.h.call(func(p rawStudy, e errorOut) status {
		return C.kriga_study_add(p, doubles(x.Values), x.m(), x.d(), (*C.int64_t)(unsafe.SliceData(numbers)), e)
	}))
}

// Tell gives the objective's value in a trial.
func (s *Study) Tell(trial int64, value float64) error {
	return s.h.call(func(p rawStudy, e errorOut) status {
		return C.kriga_study_tell(p, C.int64_t(trial), C.double(value), e)
	})
}

// TellAll gives a trial's result in full.
func (s *Study) TellAll(trial int64, r Result) error {
	if err := checkLength("NoiseVariance", r.NoiseVariance, len(r.Values), true); err != nil {
		return err
	}
	return s.h.call(func(p rawStudy, e errorOut) status {
		return C.kriga_study_tell_all(p, C.int64_t(trial), doubles(r.X), length(r.X), doubles(r.Values),
			doubles(r.NoiseVariance), length(r.Values), e)
	})
}

// Fail says that the trial was run and gave no reading.
func (s *Study) Fail(trial int64) error {
	return s.h.call(func(p rawStudy, e errorOut) status { return C.kriga_study_fail(p, C.int64_t(trial), e) })
}

// Withdraw says that the trial was never run, or that its result was wrong.
func (s *Study) Withdraw(trial int64) error {
	return s.h.call(func(p rawStudy, e errorOut) status { return C.kriga_study_withdraw(p, C.int64_t(trial), e) })
}

// Report returns the recommendation, the best reading, and the gain still to be expected.
func (s *Study) Report() (Report, error) {
	return s.h.report(func(p rawStudy, out **C.kriga_report, e errorOut) status { return C.kriga_study_report(p, out, e) })
}

// History returns every trial's state, point and values.
func (s *Study) History() (Report, error) {
	return s.h.report(func(p rawStudy, out **C.kriga_report, e errorOut) status { return C.kriga_study_history(p, out, e) })
}

// Predict returns a quantile of an outcome's true value at each point. Outcome 0 is the objective.
func (s *Study) Predict(outcome int, x Points, level float64) ([]float64, error) {
	return s.h.rows(x, 1, func(p rawStudy, out *C.double, e errorOut) status {
		return C.kriga_study_predict(p, C.int64_t(outcome), doubles(x.Values), x.m(), x.d(), C.double(level), out, e)
	})
}

// Model returns an outcome's present model, in its warped units.
func (s *Study) Model(outcome int) (*GP, error) {
	return derive(s.h, func(p rawStudy, out *rawGP, e errorOut) status {
		return C.kriga_study_model(p, C.int64_t(outcome), out, e)
	})
}

// Minimize runs a whole study of budget trials over a box, and returns its recommendation. A value
// that is not finite is a failure.
func Minimize(ctx context.Context, objective func(x []float64) float64, low, high []float64, budget int, options Options) (x []float64, value float64, err error) {
	if err := checkLength("high", high, len(low), false); err != nil {
		return nil, 0, err
	}
	x = make([]float64, len(low))
	err = Callbacks{objective: objective}.run(ctx, func(c rawCallbacks) error {
		return options.call("study", func(o *C.kriga_options, e errorOut) status {
			return C.kriga_minimize(c.objective, c.user, doubles(low), doubles(high), length(low), C.int64_t(budget), o,
				doubles(x), (*C.double)(&value), e)
		})
	})
	return x, value, err
}

// LoadStudy reads what MarshalBinary wrote, in any language and in this or an earlier release. Of the
// options, only threads counts.
func LoadStudy(file []byte, options Options) (*Study, error) {
	h, err := create(options, "study", freeStudy, func(o *C.kriga_options, out *rawStudy, e errorOut) status {
		return C.kriga_study_load(bytesOf(file), length(file), o, out, e)
	})
	return unlessFailed(&Study{h: h}, err)
}

// MarshalBinary implements [encoding.BinaryMarshaler].
func (s *Study) MarshalBinary() ([]byte, error) {
	return s.h.save(func(p rawStudy, file unsafe.Pointer, capacity C.int64_t, size *C.int64_t, e errorOut) status {
		return C.kriga_study_save(p, file, capacity, size, e)
	})
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler]. No other call may overlap it.
func (s *Study) UnmarshalBinary(file []byte) error {
	loaded, err := LoadStudy(file, nil)
	if err != nil {
		return err
	}
	s.h, loaded.h = loaded.h, s.h
	return loaded.Close()
}

// Close frees the memory, once the calls in flight have ended.
func (s *Study) Close() error { return s.h.close() }

func freeStudy(p rawStudy) { C.kriga_study_free(p) }

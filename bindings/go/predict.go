package kriga

// #include <kriga/kriga.h>
import "C"

import "cmp"

func pair(n int) (first, second []float64) {
	both := make([]float64, 2*n)
	return both[:n:n], both[n:]
}

func (gp *GP) moments(x Points, mean, variance []float64, f func(rawGP, errorOut) status) error {
	err := cmp.Or(x.check(), checkLength("mean", mean, x.Len(), true), checkLength("variance", variance, x.Len(), true))
	if err != nil {
		return err
	}
	return gp.h.call(f)
}

// rows calls a function whose result has `height` numbers for each point.
func (h *handle[P]) rows(x Points, height int, f func(P, *C.double, errorOut) status) ([]float64, error) {
	out, err := zeros[float64](height, x.Len())
	if err = cmp.Or(x.check(), err); err != nil {
		return nil, err
	}
	return unlessFailed(out, h.call(func(p P, e errorOut) status { return f(p, doubles(out), e) }))
}

// PredictLatent returns the mean and variance of the function f at each point.
func (gp *GP) PredictLatent(x Points) (mean, variance []float64, err error) {
	mean, variance = pair(x.Len())
	return mean, variance, gp.PredictLatentInto(x, mean, variance)
}

// PredictLatentInto writes them into your slices, and skips one that is nil.
func (gp *GP) PredictLatentInto(x Points, mean, variance []float64) error {
	return gp.moments(x, mean, variance, func(p rawGP, e errorOut) status {
		return C.kriga_gp_predict_latent(p, doubles(x.Values), x.m(), x.d(), doubles(mean), doubles(variance), e)
	})
}

// PredictObserved returns those of a new reading, which adds the noise.
func (gp *GP) PredictObserved(x Points) (mean, variance []float64, err error) {
	mean, variance = pair(x.Len())
	return mean, variance, gp.PredictObservedInto(x, mean, variance)
}

// PredictObservedInto writes them into your slices, and skips one that is nil.
func (gp *GP) PredictObservedInto(x Points, mean, variance []float64) error {
	return gp.moments(x, mean, variance, func(p rawGP, e errorOut) status {
		return C.kriga_gp_predict_observed(p, doubles(x.Values), x.m(), x.d(), doubles(mean), doubles(variance), e)
	})
}

// PredictQuantile returns the value that a new reading falls below with probability level.
func (gp *GP) PredictQuantile(x Points, level float64) ([]float64, error) {
	return gp.h.rows(x, 1, func(p rawGP, out *C.double, e errorOut) status {
		return C.kriga_gp_predict_quantile(p, doubles(x.Values), x.m(), x.d(), C.double(level), out, e)
	})
}

// PredictLatentQuantile is the same for f.
func (gp *GP) PredictLatentQuantile(x Points, level float64) ([]float64, error) {
	return gp.h.rows(x, 1, func(p rawGP, out *C.double, e errorOut) status {
		return C.kriga_gp_predict_latent_quantile(p, doubles(x.Values), x.m(), x.d(), C.double(level), out, e)
	})
}

// PredictProbability returns a classifier's probability of the label 1.
func (gp *GP) PredictProbability(x Points) ([]float64, error) {
	return gp.h.rows(x, 1, func(p rawGP, out *C.double, e errorOut) status {
		return C.kriga_gp_predict_probability(p, doubles(x.Values), x.m(), x.d(), out, e)
	})
}

// SampleLatent returns count joint draws of f at m points, as rows of m.
func (gp *GP) SampleLatent(x Points, count int, seed int64) ([]float64, error) {
	return gp.h.rows(x, count, func(p rawGP, out *C.double, e errorOut) status {
		return C.kriga_gp_sample_latent(p, doubles(x.Values), x.m(), x.d(), C.int64_t(count), C.int64_t(seed), out, e)
	})
}

// SampleObserved returns the same draws, with noise added.
func (gp *GP) SampleObserved(x Points, count int, seed int64) ([]float64, error) {
	return gp.h.rows(x, count, func(p rawGP, out *C.double, e errorOut) status {
		return C.kriga_gp_sample_observed(p, doubles(x.Values), x.m(), x.d(), C.int64_t(count), C.int64_t(seed), out, e)
	})
}

// PredictJoint returns the mean and the m rows of m of the covariance of f at the points together.
func (gp *GP) PredictJoint(x Points) (mean, covariance []float64, err error) {
	mean = make([]float64, x.Len())
	covariance, err = gp.h.rows(x, x.Len(), func(p rawGP, out *C.double, e errorOut) status {
		return C.kriga_gp_predict_joint(p, doubles(x.Values), x.m(), x.d(), doubles(mean), out, e)
	})
	return mean, covariance, err
}

// Gradients are the latent moments, and a row of D derivatives of each for each point.
type Gradients struct {
	Mean, Variance                 []float64
	MeanGradient, VarianceGradient []float64
}

// PredictGradients returns the latent moments, and their gradients in x.
func (gp *GP) PredictGradients(x Points) (g Gradients, err error) {
	g.Mean, g.Variance = pair(x.Len())
	g.MeanGradient, g.VarianceGradient = pair(len(x.Values))
	return unlessFailed(g, gp.moments(x, nil, nil, func(p rawGP, e errorOut) status {
		return C.kriga_gp_predict_gradients(p, doubles(x.Values), x.m(), x.d(), doubles(g.Mean), doubles(g.Variance),
			doubles(g.MeanGradient), doubles(g.VarianceGradient), e)
	}))
}

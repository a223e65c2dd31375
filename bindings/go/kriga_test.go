package kriga_test

import (
	"cmp"
	"context"
	"errors"
	"kriga"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

const kernel = "se(variance = 1, lengthscale = [1, 2])"

var (
	ctx    = context.Background()
	stated = kriga.Options{"kernel": kernel, "likelihood": "gaussian(noise_variance = 0.01)"}
	x      = kriga.Points{Values: vector("x"), D: 2}
	at     = kriga.Points{Values: vector("at"), D: 2}
	data   = kriga.Data{X: x, Y: vector("y")}
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func both[A, B any](a A, b B, err error) (A, B) {
	check(err)
	return a, b
}

func vector(name string) (values []float64) {
	for line := range strings.Lines(string(must(os.ReadFile("../vectors.txt")))) {
		if rest, ok := strings.CutPrefix(line, name+" "); ok {
			for _, word := range strings.Fields(rest) {
				values = append(values, must(strconv.ParseFloat(word, 64)))
			}
		}
	}
	return values
}

func near(t *testing.T, found []float64, wanted ...float64) {
	t.Helper()
	if len(wanted) == 0 || !slices.EqualFunc(found, wanted, func(a, b float64) bool { return math.Abs(a-b) < 1e-7 }) {
		t.Errorf("got %v, want %v", found, wanted)
	}
}

func expect(t *testing.T, condition bool) {
	t.Helper()
	if !condition {
		t.Error("the condition is false")
	}
}

func failure[T any](_ T, err error) error { return err }

func TestSharedVectors(t *testing.T) {
	gp := must(kriga.Fit(ctx, data, stated))
	mean, variance := both(gp.PredictLatent(at))
	near(t, mean, vector("mean")...)
	near(t, variance, vector("variance")...)
	near(t, must(gp.Select(ctx, at, 2, nil)).Gains, vector("gains")...)
	gp = must(kriga.Fit(ctx, data, kriga.Options{"kernel": kernel, "learn": "bpo"}))
	near(t, must(gp.PredictQuantile(at, 0.9)), vector("quantile")...)
	gp = must(kriga.Fit(ctx, kriga.Data{X: x, Y: vector("labels")}, kriga.Options{"kernel": kernel, "likelihood": "probit"}))
	near(t, must(gp.PredictProbability(at)), vector("probability")...)

	study := must(kriga.NewStudy(kriga.Space{kriga.Real("a", 0, 1), kriga.Log("b", 1, 9)}, nil))
	for _, trial := range must(study.Ask(ctx, 3)) {
		check(study.Tell(trial.Number, trial.X[1]))
	}
	check(study.UnmarshalBinary(must(study.MarshalBinary())))
	near(t, must(study.Report()).Lists["best.x"], vector("best")...)

	bandit := must(kriga.NewBandit(x, stated))
	check(bandit.Add([]int{0, 1, 2, 3, 4, 5}, data.Y, kriga.Points{}))
	check(bandit.UnmarshalBinary(must(bandit.MarshalBinary())))
	near(t, must(bandit.Report(nil)).Lists["high"], vector("high")...)
}

func TestExchange(t *testing.T) {
	folder := cmp.Or(os.Getenv("KRIGA_EXCHANGE"), t.TempDir())
	check(os.WriteFile(filepath.Join(folder, "go.kriga"), must(must(kriga.Fit(ctx, data, stated)).MarshalBinary()), 0o600))
	for _, path := range must(filepath.Glob(folder + "/*")) {
		var gp kriga.GP
		check(gp.UnmarshalBinary(must(os.ReadFile(path))))
		near(t, must(gp.PredictLatentQuantile(at, 0.5)), vector("mean")...)
	}
}

func TestPredictionsAgree(t *testing.T) {
	gp := must(kriga.Fit(ctx, data, stated))
	mean, variance := both(gp.PredictObserved(at))
	_, covariance := both(gp.PredictJoint(at))
	near(t, variance[1:2], covariance[4]+0.01)
	moved, _ := both(gp.PredictLatent(kriga.Point(at.Values[2]+1e-8, at.Values[3])))
	expect(t, math.Abs(must(gp.PredictGradients(at)).MeanGradient[2]-(moved[0]-mean[1])/1e-8) < 1e-4)
	expect(t, must(gp.SampleLatent(at, 2, 1))[5] != must(gp.SampleObserved(at, 2, 1))[5])
	near(t, vector("gains")[:1], slices.Max(must(gp.Score(at, nil))))
	theta := must(gp.ThetaQuantile(0.5))
	evidence, _ := both(gp.LogEvidence(theta))
	near(t, []float64{evidence}, must(gp.Report()).Number("log_evidence"))
	_, _, held, err := gp.LeaveOneOut()
	check(err)
	score, _ := both(gp.LeaveOneOutScore(theta))
	near(t, []float64{score}, held[0]+held[1]+held[2]+held[3]+held[4]+held[5])

	first := kriga.Data{X: kriga.Point(x.Values[:2]...), Y: data.Y[:1], NoiseVariance: []float64{0}}
	less := must(gp.Update(nil, []int{0}))
	expect(t, math.Abs(must(less.LogDensity(first))[0]-held[0]) < 1e-5)
	for _, again := range []*kriga.GP{must(less.Condition(first)), must(gp.Update(&first, []int{0}))} {
		near(t, must(must(again.Refit(ctx, nil)).PredictQuantile(at, 0.5)), mean...)
	}
}

func TestCallbacks(t *testing.T) {
	options := kriga.Options{"kernel": kernel, "bpo.entropy": 0.1}
	custom := must(kriga.FitWith(ctx, data, options, kriga.Callbacks{
		Loss:    func(f, y float64) float64 { return (f - y) * (f - y) },
		Penalty: func(p float64, theta []float64) float64 { return 0 * p * theta[0] },
	}))
	options["bpo.loss"] = "squared"
	named := must(kriga.Fit(ctx, data, options))
	expect(t, math.Abs(must(custom.ThetaQuantile(0.5))[3]/must(named.ThetaQuantile(0.5))[3]-1) < 0.01)
	best, _ := both(kriga.Minimize(ctx, func(x []float64) float64 { return x[0] * (x[0] - 0.6) }, []float64{0}, []float64{1}, 15, nil))
	expect(t, math.Abs(best[0]-0.3) < 0.01)

	brief, cancel := context.WithCancel(ctx)
	defer cancel()
	_, err := kriga.FitWith(brief, data, nil, kriga.Callbacks{Progress: func(kriga.Report) bool { cancel(); return true }})
	expect(t, errors.Is(err, context.Canceled))
	defer func() { expect(t, recover() == 7) }()
	must(kriga.FitWith(ctx, data, nil, kriga.Callbacks{Progress: func(kriga.Report) bool { panic(7) }}))
}

func TestMixedStudy(t *testing.T) {
	study := must(kriga.NewStudy(kriga.Space{kriga.Integer("a", 0, 4), kriga.Stepped("b", 0, 1, 0.5),
		kriga.Constraint([]float64{1, 1}, 0, 3), kriga.Categorical("c", 2), kriga.Measured("m", 0, 1)}, kriga.Options{"seed": 3}))
	used := []float64{1, 0, 0}
	check(study.TellAll(must(study.Add(kriga.Point(1, 0.5, 0)))[0], kriga.Result{Values: []float64{2, 0.5}, X: used}))
	expect(t, len(must(study.AskWith(ctx, 3, kriga.Callbacks{Progress: func(kriga.Report) bool { return false }}))) == 1)
	check(study.Fail(1))
	check(study.Withdraw(must(study.Ask(ctx, 1))[0].Number))
	near(t, must(study.History()).Lists["states"], 1, 2, 3)
	near(t, must(study.Predict(0, kriga.Point(used...), 0.5)), 2)
	n, d := both(must(study.Model(1)).Size())
	expect(t, n == 1 && d == 3)
	expect(t, errors.Is(failure(must(kriga.NewStudy(kriga.Space{kriga.Pool(at)}, nil)).Ask(ctx, 4)), kriga.ErrExhausted))
}

func TestBadInput(t *testing.T) {
	gp, bandit := must(kriga.Fit(ctx, data, stated)), must(kriga.NewIndependentBandit(3, nil))
	for cause, err := range map[string]error{
		"Y has 1 entries": failure(kriga.Fit(ctx, kriga.Data{X: x, Y: []float64{1}}, nil)),
		"did you mean":    failure(kriga.Fit(ctx, data, kriga.Options{"kernal": "se"})),
		"type bool":       failure(kriga.Fit(ctx, data, kriga.Options{"seed": true})),
		"NUL":             failure(kriga.Fit(ctx, data, kriga.Options{"kernel": "se\x00 + rq"})),
		"whole rows":      failure(gp.PredictQuantile(kriga.Points{Values: data.Y, D: 4}, 0.5)),
		"cannot return":   failure(gp.SampleLatent(at, math.MaxInt, 0)),
		"for 3 points":    failure(gp.Score(at, kriga.Options{"costs": []float64{1}})),
		"allowed has 1":   failure(bandit.Choose(nil, []bool{true})),
		"closed":          failure(new(kriga.GP).MarshalBinary()),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	expect(t, must(bandit.Choose(nil, []bool{false, false, true})).Arm == 2)
	expect(t, must(kriga.Sobol(4, 3, 0)).Len() == 4 && must(kriga.LatinHypercube(1, 1, 0)).Values[0] == 0.5)
	expect(t, strings.Contains(must(kriga.Help("bandit")), "half_life") && strings.HasPrefix(kriga.Version(), "1."))
}

func TestCloseDuringCalls(t *testing.T) {
	gp, wanted := must(kriga.Fit(ctx, data, stated)), vector("mean")
	var group sync.WaitGroup
	for i := range 200 {
		group.Add(1)
		go func() {
			defer group.Done()
			if mean, _, err := gp.PredictLatent(at); !errors.Is(err, kriga.ErrClosed) {
				near(t, mean, wanted...)
			}
			if i%100 == 50 {
				check(gp.Close())
			}
		}()
	}
	group.Wait()
	expect(t, errors.Is(failure(gp.Report()), kriga.ErrClosed))
}

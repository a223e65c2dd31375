package kriga_test

import (
	"context"
	"fmt"
	"kriga"
)

func ExampleFit() {
	data := kriga.Data{X: kriga.Scalars(0, 1, 2, 3, 4), Y: []float64{0, 0.84, 0.91, 0.14, -0.76}}
	gp := must(kriga.Fit(context.Background(), data, nil))
	defer gp.Close()
	fmt.Printf("%.1f\n", must(gp.PredictQuantile(kriga.Point(2.5), 0.5)))
	// Output: [0.6]
}

func ExampleStudy() {
	study := must(kriga.NewStudy(kriga.Space{kriga.Real("x", 0, 1)}, kriga.Options{"goal": "maximize"}))
	defer study.Close()
	for range 15 {
		trial := must(study.Ask(context.Background(), 1))[0]
		check(study.Tell(trial.Number, trial.X[0]*(0.6-trial.X[0])))
	}
	fmt.Printf("%.2f\n", must(study.Report()).Lists["recommendation.x"])
	// Output: [0.30]
}

func ExampleBandit() {
	bandit := must(kriga.NewBandit(kriga.Scalars(1, 2, 3, 4), nil))
	defer bandit.Close()
	for range 30 {
		choice := must(bandit.Choose(nil, nil))
		check(bandit.Reward(choice.Ticket, []float64{0.1, 0.5, 0.9, 0.4}[choice.Arm]))
	}
	fmt.Println(must(bandit.Report(nil)).Number("best"))
	// Output: 2
}

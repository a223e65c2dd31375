// As from_c.c, in Go.
package main

import (
	"context"
	"fmt"
	"kriga"
	"log"
	"time"
)

func least(repeats int, work func()) float64 {
	best := time.Hour
	for range 20 {
		start := time.Now()
		for range repeats {
			work()
		}
		best = min(best, time.Since(start))
	}
	return best.Seconds() / float64(repeats)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	x, y := make([]float64, 30000), make([]float64, 300)
	for i := range x {
		x[i] = float64(i*i%1009) / 1009
	}
	for i := range y {
		y[i] = x[3*i]*x[3*i+1] + float64(i%7)/70
	}
	ctx, cancel := context.WithCancel(context.Background()) // so each evaluation calls back
	defer cancel()
	fit := func(n int) *kriga.GP {
		gp, err := kriga.Fit(ctx, kriga.Data{X: kriga.Points{Values: x[:3*n], D: 3}, Y: y[:n]}, kriga.Options{"learn": "ml"})
		check(err)
		return gp
	}
	predictor := func(gp *kriga.GP, m int) func() {
		return func() {
			_, _, err := gp.PredictLatent(kriga.Points{Values: x[:3*m], D: 3})
			check(err)
		}
	}
	fmt.Println(least(1, func() { check(fit(300).Close()) }), least(1, predictor(fit(300), 10000)), least(1000, predictor(fit(20), 1)))
}

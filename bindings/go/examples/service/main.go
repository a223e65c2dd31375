// A service picks one of 240 settings for each request, given its request rate, while 500
// goroutines serve at once. Some rewards are wild, and some are lost. The service is made up.
package main

import (
	"fmt"
	"kriga"
	"log"
	"math"
	"math/rand/v2"
	"sync"
	"time"
)

// Workers from 1 to 16, and batches from 10 to 150.
func settings() kriga.Points {
	x := kriga.Points{D: 2}
	for arm := range 240 {
		x.Values = append(x.Values, float64(1+arm/15), float64(10+10*(arm%15)))
	}
	return x
}

// The throughput, as a share of the best.
func throughput(setting []float64, rate float64) float64 {
	return math.Exp(-math.Pow((setting[0]-rate/70)/7, 2) - math.Pow((setting[1]-90)/60, 2))
}

func serve(bandit *kriga.Bandit, arms kriga.Points) error {
	rate := 200 + 700*rand.Float64()
	choice, err := bandit.Choose([]float64{rate}, nil)
	if err != nil {
		return err
	}
	time.Sleep(rand.N(20 * time.Millisecond))
	switch luck := rand.Float64(); {
	case luck < 0.05:
		return nil
	case luck < 0.06:
		return bandit.Reward(choice.Ticket, -1e4)
	default:
		return bandit.Reward(choice.Ticket, throughput(arms.Values[2*choice.Arm:], rate)+0.1*rand.NormFloat64())
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	arms := settings()
	bandit, err := kriga.NewBandit(arms, kriga.Options{"half_life": 5000})
	check(err)
	defer bandit.Close()

	var group sync.WaitGroup
	for range 500 {
		group.Add(1)
		go func() {
			defer group.Done()
			for range 4 {
				check(serve(bandit, arms))
			}
		}()
	}
	file, err := bandit.MarshalBinary() // a checkpoint need not wait for them
	check(err)
	check(new(kriga.Bandit).UnmarshalBinary(file))
	group.Wait()

	for _, rate := range []float64{300, 800} {
		report, err := bandit.Report([]float64{rate})
		check(err)
		best := arms.Values[2*int(report.Number("best")):][:2]
		fmt.Printf("at %g requests a second: %v, with %.2f of the best throughput\n", rate, best, throughput(best, rate))
	}
}

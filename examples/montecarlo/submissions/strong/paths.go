package answers

import (
	"math"

	"mcgrade/grader/mc"
)

func rows(n int, next func() []float64) [][]float64 {
	all := make([][]float64, n)
	for i := range all {
		all[i] = next()
	}
	return all
}

// The sum and the difference are independent.
func Bivariate(r *mc.Rand, n int, rho float64) [][]float64 {
	return rows(n, func() []float64 {
		s, d := r.Normal(0, math.Sqrt((1+rho)/2)), r.Normal(0, math.Sqrt((1-rho)/2))
		return []float64{s + d, s - d}
	})
}

func Disc(r *mc.Rand, n int) [][]float64 {
	return rows(n, func() []float64 {
		for {
			x, y := 2*r.Uniform()-1, 2*r.Uniform()-1
			if x*x+y*y < 1 {
				return []float64{x, y}
			}
		}
	})
}

func Arrivals(r *mc.Rand, n int, rate float64) [][]float64 {
	return rows(n, func() (times []float64) {
		for t := r.Exp(2 * rate); t < 5; t += r.Exp(2 * rate) {
			if 2*r.Uniform() < 1+math.Sin(t) {
				times = append(times, t)
			}
		}
		return times
	})
}

func GBM(r *mc.Rand, n int, mu, sigma float64, steps int) [][]float64 {
	dt := 1 / float64(steps)
	return rows(n, func() []float64 {
		s := 1.0
		return fill(steps, func() float64 {
			s *= math.Exp(r.Normal((mu-sigma*sigma/2)*dt, sigma*math.Sqrt(dt)))
			return s
		})
	})
}

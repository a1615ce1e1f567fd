package reference

import (
	"math"

	"mcgrade/grader/mc"
)

// Bivariate draws the first coordinate, and then the second given it.
func Bivariate(r *mc.Rand, n int, rho float64) [][]float64 {
	points := make([][]float64, n)
	for i := range points {
		x := r.Normal(0, 1)
		points[i] = []float64{x, rho*x + math.Sqrt(1-rho*rho)*r.Normal(0, 1)}
	}
	return points
}

// Disc inverts the CDF of the radius, which is its square.
func Disc(r *mc.Rand, n int) [][]float64 {
	points := make([][]float64, n)
	for i := range points {
		radius := math.Sqrt(r.Uniform())
		angle := 2 * math.Pi * r.Uniform()
		points[i] = []float64{radius * math.Cos(angle), radius * math.Sin(angle)}
	}
	return points
}

// Arrivals thins a process whose intensity is the greatest that this one reaches.
func Arrivals(r *mc.Rand, n int, rate float64) [][]float64 {
	const end = 5
	bound := 2 * rate
	runs := make([][]float64, n)
	for i := range runs {
		for t := r.Exp(bound); t <= end; t += r.Exp(bound) {
			if r.Uniform()*bound < rate*(1+math.Sin(t)) {
				runs[i] = append(runs[i], t)
			}
		}
	}
	return runs
}

// GBM adds up the normal increments of the logarithm.
func GBM(r *mc.Rand, n int, mu, sigma float64, steps int) [][]float64 {
	dt := 1 / float64(steps)
	paths := make([][]float64, n)
	for i := range paths {
		paths[i] = make([]float64, steps)
		logarithm := 0.0
		for j := range steps {
			logarithm += r.Normal((mu-sigma*sigma/2)*dt, sigma*math.Sqrt(dt))
			paths[i][j] = math.Exp(logarithm)
		}
	}
	return paths
}

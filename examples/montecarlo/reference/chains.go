package reference

import (
	"math"

	"mcgrade/grader/mc"
)

// metropolis runs a chain whose proposal also gives the Hastings term, q(x | y) / q(y | x).
func metropolis(r *mc.Rand, n int, x float64, f func(float64) float64, propose func(x float64) (y, hastings float64)) []float64 {
	states := make([]float64, n)
	fx := f(x)
	for i := range states {
		y, hastings := propose(x)
		fy := f(y)
		if r.Uniform()*fx < fy*hastings {
			x = y
			fx = fy
		}
		// After a rejection the same state is recorded again.
		states[i] = x
	}
	return states
}

func gamma32(x float64) float64 { return mc.GammaPDF(x, 3, 2) }

// RandomWalk needs no special care at 0: a negative proposal has density 0, and is rejected.
func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	return metropolis(r, n, start, gamma32, func(x float64) (y, hastings float64) {
		return x + step*r.Normal(0, 1), 1
	})
}

// LogWalk has a log-normal proposal, whose Hastings term is y/x.
func LogWalk(r *mc.Rand, n int, start float64) []float64 {
	return metropolis(r, n, start, gamma32, func(x float64) (y, hastings float64) {
		factor := math.Exp(r.Normal(0, 1) / 2)
		return x * factor, factor
	})
}

// PoissonWalk proposes -1 from 0 as often as 1, which keeps the proposal symmetric.
func PoissonWalk(r *mc.Rand, n int, start, lambda float64) []float64 {
	mass := func(x float64) float64 { return mc.PoissonPMF(x, lambda) }
	return metropolis(r, n, start, mass, func(x float64) (y, hastings float64) {
		if r.Uniform() < 0.5 {
			return x - 1, 1
		}
		return x + 1, 1
	})
}

// TwoHumps takes steps that are about as long as the gap between the humps.
func TwoHumps(r *mc.Rand, n int, start float64) []float64 {
	density := func(x float64) float64 { return mc.NormalPDF(x, -3, 1) + mc.NormalPDF(x, 3, 1) }
	return metropolis(r, n, start, density, func(x float64) (y, hastings float64) {
		return x + 5*r.Normal(0, 1), 1
	})
}

// Finite samples the current state's row by inversion.
func Finite(r *mc.Rand, n int, start float64, p [][]float64) []float64 {
	states := make([]float64, n)
	state := int(start)
	for i := range states {
		row := p[state]
		u := r.Uniform()
		for state = 0; state < len(row)-1 && u > row[state]; state++ {
			u -= row[state]
		}
		states[i] = float64(state)
	}
	return states
}

// Gibbs draws each coordinate given the newest value of the other.
func Gibbs(r *mc.Rand, n int, start []float64, rho float64) [][]float64 {
	sd := math.Sqrt(1 - rho*rho)
	states := make([][]float64, n)
	y := start[1]
	for i := range states {
		x := rho*y + sd*r.Normal(0, 1)
		y = rho*x + sd*r.Normal(0, 1)
		states[i] = []float64{x, y}
	}
	return states
}

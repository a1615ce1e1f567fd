package answers

import (
	"math"

	"mcgrade/grader/mc"
)

// run returns start, and the states after it.
func run(n int, start float64, next func(x float64) float64) []float64 {
	xs := make([]float64, n)
	xs[0] = start
	for i := 1; i < n; i++ {
		xs[i] = next(xs[i-1])
	}
	return xs
}

func accept(r *mc.Rand, x, y, ratio float64) float64 {
	if ratio >= 1 || r.Uniform() < ratio {
		return y
	}
	return x
}

func RandomWalk(r *mc.Rand, n int, start, step float64) []float64 {
	return run(n, start, func(x float64) float64 {
		y := r.Normal(x, step)
		return accept(r, x, y, mc.GammaPDF(y, 3, 2)/mc.GammaPDF(x, 3, 2))
	})
}

func LogWalk(r *mc.Rand, n int, start float64) []float64 {
	return run(n, start, func(x float64) float64 {
		y := x * math.Exp(r.Normal(0, 0.5))
		return accept(r, x, y, y*mc.GammaPDF(y, 3, 2)/(x*mc.GammaPDF(x, 3, 2)))
	})
}

func PoissonWalk(r *mc.Rand, n int, start, lambda float64) []float64 {
	return run(n, start, func(x float64) float64 {
		if r.Index(2) == 0 {
			return accept(r, x, x-1, x/lambda)
		}
		return accept(r, x, x+1, lambda/(x+1))
	})
}

// A local step, and then a change of sign half of the time, which the target's symmetry allows.
func TwoHumps(r *mc.Rand, n int, start float64) []float64 {
	f := func(x float64) float64 { return mc.NormalPDF(x, -3, 1) + mc.NormalPDF(x, 3, 1) }
	return run(n, start, func(x float64) float64 {
		y := r.Normal(x, 2)
		return math.Copysign(accept(r, x, y, f(y)/f(x)), r.Uniform()-0.5)
	})
}

func Finite(r *mc.Rand, n int, start float64, p [][]float64) []float64 {
	return run(n, start, func(x float64) float64 {
		u := r.Uniform()
		for next, chance := range p[int(x)] {
			u -= chance
			if u < 0 {
				return float64(next)
			}
		}
		return float64(len(p) - 1)
	})
}

func Gibbs(r *mc.Rand, n int, start []float64, rho float64) [][]float64 {
	sd := math.Sqrt(1 - rho*rho)
	states := make([][]float64, n)
	x := start[0]
	for i := range states {
		y := r.Normal(rho*x, sd)
		x = r.Normal(rho*y, sd)
		states[i] = []float64{x, y}
	}
	return states
}

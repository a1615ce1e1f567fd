package alice

import (
	"math"

	"mcgrade/grader/mc"
)

func BetaMode(a, b float64) float64 {
	return 1 / (1 + (b-1)/(a-1))
}

// Exercises 1 and 2 differ only in the proposal. ratioPeak is where f/g is largest.
func beta25From(r *mc.Rand, n int, a, b, ratioPeak float64, draw func() float64) mc.Result {
	ratio := func(x float64) float64 { return mc.BetaPDF(x, 2, 5) / mc.BetaPDF(x, a, b) }
	res := mc.Result{M: ratio(ratioPeak)}
	for len(res.Samples) < n {
		y := draw()
		u := r.Uniform()
		res.Trials++
		if u*res.M <= ratio(y) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

func BetaUniform(r *mc.Rand, n int) mc.Result {
	return beta25From(r, n, 1, 1, BetaMode(2, 5), r.Uniform)
}

// The ratio is 0/0 at 0, so take it just above.
func BetaBeta22(r *mc.Rand, n int) mc.Result {
	return beta25From(r, n, 2, 2, 1e-12, func() float64 { return r.Beta(2, 2) })
}

func BetaBeta13(r *mc.Rand, n int) mc.Result {
	return beta25From(r, n, 1, 3, 1.0/3, func() float64 { return r.Beta(1, 3) })
}

// Exercise 3, in standard units.
func TruncatedNormal(r *mc.Rand, n int, mu, sigma, a, b float64) mc.Result {
	lo, hi := (a-mu)/sigma, (b-mu)/sigma
	top := math.Max(lo, math.Min(hi, 0))
	res := mc.Result{M: (hi - lo) * mc.NormalPDF(top, 0, 1) / (mc.NormalCDF(hi, 0, 1) - mc.NormalCDF(lo, 0, 1))}
	for len(res.Samples) < n {
		z := lo + (hi-lo)*r.Uniform()
		u := r.Uniform()
		res.Trials++
		if u <= math.Exp((top*top-z*z)/2) {
			res.Samples = append(res.Samples, mu+sigma*z)
		}
	}
	return res
}

// Exercise 4. f is concave up to 0.4 and convex after it, so chords lie under
// it on the left and a tangent does on the right.
func LowerSqueeze(x float64) float64 {
	return math.Max(0, math.Min(12.288*x, math.Min(2.4576-4.512*(x-0.2), 1.5552-6.48*(x-0.4))))
}

// Above f it is the other way about: tangents on the left, a chord on the right.
func UpperSqueeze(x float64) float64 {
	if x > 0.4 {
		return 2.592 * (1 - x)
	}
	return math.Min(30*x, math.Min(2.4576, 1.5552-6.48*(x-0.4)))
}

func BetaEAR(r *mc.Rand, n int, f func(float64) float64) mc.Result {
	res := mc.Result{M: f(BetaMode(2, 5))}
	for len(res.Samples) < n {
		y := r.Uniform()
		h := res.M * r.Uniform()
		res.Trials++
		switch {
		case h > UpperSqueeze(y):
		case h <= LowerSqueeze(y), h <= f(y):
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

// Exercise 5. Gamma(45, 10.76) has the posterior's mean, and f/g peaks at 1/0.24.
func Posterior(r *mc.Rand, n int) mc.Result {
	const peak = 1 / 0.24
	res := mc.Result{M: mc.GammaPDF(peak, 46, 11) / mc.GammaPDF(peak, 45, 10.76)}
	for len(res.Samples) < n {
		y := r.Gamma(45, 10.76)
		u := r.Uniform()
		res.Trials++
		if u <= y/peak*math.Exp(1-y/peak) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

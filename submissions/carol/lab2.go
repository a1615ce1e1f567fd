// An example of careful work that trusts the lab's hints, faulty ones included.
package carol

import (
	"math"

	"mcgrade/grader/mc"
)

func acceptReject(r *mc.Rand, n int, m float64, draw func() float64, f, g func(float64) float64) mc.Result {
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		y := draw()
		if r.Uniform() <= f(y)/(m*g(y)) {
			res.Samples = append(res.Samples, y)
		}
		res.Trials++
	}
	return res
}

func gridM(f, g func(float64) float64, step float64, points int) float64 {
	m := 0.0
	for k := 1; k <= points; k++ {
		x := step * float64(k)
		m = math.Max(m, f(x)/g(x))
	}
	return m
}

func beta(a, b float64) func(float64) float64 {
	return func(x float64) float64 { return mc.BetaPDF(x, a, b) }
}

func BetaMode(a, b float64) float64 { return (a - 1) / (a + b - 2) }

var (
	mode = BetaMode(2, 5)
	peak = mc.BetaPDF(mode, 2, 5)
)

func BetaUniform(r *mc.Rand, n int) mc.Result {
	return acceptReject(r, n, peak, r.Uniform, beta(2, 5), beta(1, 1))
}

func BetaBeta22(r *mc.Rand, n int) mc.Result {
	f, g := beta(2, 5), beta(2, 2)
	return acceptReject(r, n, gridM(f, g, 0.01, 99), func() float64 { return r.Beta(2, 2) }, f, g)
}

func BetaBeta13(r *mc.Rand, n int) mc.Result {
	f, g := beta(2, 5), beta(1, 3)
	return acceptReject(r, n, gridM(f, g, 0.01, 99), func() float64 { return r.Beta(1, 3) }, f, g)
}

func TruncatedNormal(r *mc.Rand, n int, mu, sigma, a, b float64) mc.Result {
	mass := mc.NormalCDF(b, mu, sigma) - mc.NormalCDF(a, mu, sigma)
	f := func(x float64) float64 { return mc.NormalPDF(x, mu, sigma) / mass }
	g := func(float64) float64 { return 1 / (b - a) }
	highest := math.Max(a, math.Min(b, mu))
	return acceptReject(r, n, f(highest), func() float64 { return a + (b-a)*r.Uniform() }, f, g)
}

func LowerSqueeze(x float64) float64 {
	return peak * (1 - math.Pow((x-mode)/0.15, 2))
}

func UpperSqueeze(x float64) float64 {
	if x <= mode {
		return peak * x / mode
	}
	return peak * (1 - x) / (1 - mode)
}

func BetaEAR(r *mc.Rand, n int, f func(float64) float64) mc.Result {
	res := mc.Result{M: peak}
	for ; len(res.Samples) < n; res.Trials++ {
		y, u := r.Uniform(), r.Uniform()
		if u <= LowerSqueeze(y)/peak {
			res.Samples = append(res.Samples, y)
		} else if u <= UpperSqueeze(y)/peak && u <= f(y)/peak {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

func Posterior(r *mc.Rand, n int) mc.Result {
	f := func(x float64) float64 { return mc.GammaPDF(x, 46, 11) }
	g := func(x float64) float64 { return mc.GammaPDF(x, 45.5, 10) }
	return acceptReject(r, n, gridM(f, g, 0.1, 100), func() float64 { return r.Gamma(45.5, 10) }, f, g)
}

package reference

import "mcgrade/grader/mc"

// peak is the height of the Beta(2, 5) density 30 x (1-x)⁴ at its mode, 0.2.
const peak = 2.4576

// BetaMode is the root of (a-1)/x - (b-1)/(1-x), the derivative of the log density.
func BetaMode(a, b float64) float64 { return (a - 1) / (a + b - 2) }

// BetaUniform has g = 1, so M is the peak of f.
func BetaUniform(r *mc.Rand, n int) mc.Result {
	return reject(r, n, peak, r.Uniform, func(y float64) float64 { return mc.BetaPDF(y, 2, 5) / peak })
}

// BetaBeta22 has f/g = 5 (1-x)³, which rises to 5 as x falls to 0.
func BetaBeta22(r *mc.Rand, n int) mc.Result {
	return reject(r, n, 5,
		func() float64 { return r.Beta(2, 2) },
		func(y float64) float64 { return (1 - y) * (1 - y) * (1 - y) })
}

// BetaBeta13 has f/g = 10 x (1-x)², which peaks at x = 1/3.
func BetaBeta13(r *mc.Rand, n int) mc.Result {
	const m = 40.0 / 27
	return reject(r, n, m,
		func() float64 { return r.Beta(1, 3) },
		func(y float64) float64 { return 10 * y * (1 - y) * (1 - y) / m })
}

// TruncatedNormal peaks at the point of [a, b] nearest to mu. With a flat
// proposal, f / (M g) is f over its peak, and every constant cancels.
func TruncatedNormal(r *mc.Rand, n int, mu, sigma, a, b float64) mc.Result {
	top := mc.NormalPDF(min(max(mu, a), b), mu, sigma)
	mass := mc.NormalCDF(b, mu, sigma) - mc.NormalCDF(a, mu, sigma)
	return reject(r, n, top/mass*(b-a),
		func() float64 { return a + (b-a)*r.Uniform() },
		func(y float64) float64 { return mc.NormalPDF(y, mu, sigma) / top })
}

// LowerSqueeze is a parabola through the peak. It stays under f as long as its
// half-width is at most 0.2, so that it reaches 0 before f does.
func LowerSqueeze(x float64) float64 {
	d := (x - 0.2) / 0.2
	return peak * max(0, 1-d*d)
}

// UpperSqueeze is the lowest of three tangents: at 0, at the mode, and at 1/4,
// where the tangent passes through (1, 0).
func UpperSqueeze(x float64) float64 { return min(30*x, peak, 3.1640625*(1-x)) }

// BetaEAR calls f only for a point that falls between the squeezes.
func BetaEAR(r *mc.Rand, n int, f func(float64) float64) mc.Result {
	result := mc.Result{M: peak}
	for len(result.Samples) < n {
		result.Trials++
		y := r.Uniform()
		height := peak * r.Uniform()
		if height <= LowerSqueeze(y) || height <= UpperSqueeze(y) && height <= f(y) {
			result.Samples = append(result.Samples, y)
		}
	}
	return result
}

// Posterior samples Gamma(2 + 44, 1 + 10). Gamma(42, 10) has nearly the same
// mean and is a little wider: f/g is proportional to x⁴ exp(-x), which peaks at 4.
func Posterior(r *mc.Rand, n int) mc.Result {
	ratio := func(x float64) float64 { return mc.GammaPDF(x, 46, 11) / mc.GammaPDF(x, 42, 10) }
	m := ratio(4)
	return reject(r, n, m,
		func() float64 { return r.Gamma(42, 10) },
		func(y float64) float64 { return ratio(y) / m })
}

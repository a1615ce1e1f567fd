// want: partial 5.6/8
// diagnosis: M is divided by the mass of [a, b] but f is not; scale both or neither.
// why: right distribution, but the rate is scaled by the mass of [a, b]: on [2,4] it takes 209 trials a sample, enough to risk the budget.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func TruncatedNormal(r *mc.Rand, n int, mu, sigma, a, b float64) mc.Result {
	mass := mc.NormalCDF(b, mu, sigma) - mc.NormalCDF(a, mu, sigma)
	f := func(x float64) float64 { return mc.NormalPDF(x, mu, sigma) / mass }
	m := f(math.Min(math.Max(mu, a), b))
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := a + (b-a)*r.Uniform()
		if r.Uniform() <= mc.NormalPDF(y, mu, sigma)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

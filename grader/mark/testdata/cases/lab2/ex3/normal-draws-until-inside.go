// want: zero
// diagnosis: forbidden randomness
// why: right distribution, but Normal is a forbidden draw here.

package student

import "mcgrade/grader/mc"

func TruncatedNormal(r *mc.Rand, n int, mu, sigma, a, b float64) mc.Result {
	m := 1 / (mc.NormalCDF(b, mu, sigma) - mc.NormalCDF(a, mu, sigma))
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Normal(mu, sigma)
		if a <= y && y <= b {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

// want: partial 6.4/8
// diagnosis: the envelope is as high as the normal's peak at mu, which is outside [a, b]; use the nearer end.
// why: right distribution, but wasteful when mu is outside [a, b]: rate 0.028 for 0.210 on [2,4], and 0.255 for 0.420 on [0,3].

package student

import "mcgrade/grader/mc"

func TruncatedNormal(r *mc.Rand, n int, mu, sigma, a, b float64) mc.Result {
	mass := mc.NormalCDF(b, mu, sigma) - mc.NormalCDF(a, mu, sigma)
	f := func(x float64) float64 { return mc.NormalPDF(x, mu, sigma) / mass }
	m := f(mu)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := a + (b-a)*r.Uniform()
		if r.Uniform() <= f(y)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

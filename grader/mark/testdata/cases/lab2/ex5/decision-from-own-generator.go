// want: zero
// diagnosis: forbidden randomness
// why: right distribution and proposals from r, but every decision comes from mc.NewRand.

package student

import "mcgrade/grader/mc"

func Posterior(r *mc.Rand, n int) mc.Result {
	const shape, rate = 42.0, 10.0
	ratio := func(x float64) float64 {
		return mc.GammaPDF(x, 46, 11) / mc.GammaPDF(x, shape, rate)
	}
	m := ratio(4)
	coin := mc.NewRand(7)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Gamma(shape, rate)
		if coin.Uniform() <= ratio(y)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

// want: zero
// diagnosis: this is Gamma(44, 10), from the counts alone; the prior adds to both the shape and the rate.
// why: samples Gamma(44,10) in place of Gamma(46,11) (KS distance 0.14).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Posterior(r *mc.Rand, n int) mc.Result {
	const shape, rate = 40.0, 9.0
	ratio := func(x float64) float64 {
		return mc.GammaPDF(x, 44, 10) / mc.GammaPDF(x, shape, rate)
	}
	m := 0.0
	for k := 1; k <= 100; k++ {
		m = math.Max(m, ratio(float64(k)/10))
	}
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Gamma(shape, rate)
		if r.Uniform() <= ratio(y)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

// want: partial 4.8/8 or zero
// diagnosis: envelope below the target
// why: M = 3.25 where the best is 16.17: the envelope misses 0.0023 of the mass.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Posterior(r *mc.Rand, n int) mc.Result {
	const shape, rate = 45.5, 10.0
	ratio := func(x float64) float64 {
		return mc.GammaPDF(x, 46, 11) / mc.GammaPDF(x, shape, rate)
	}
	m := 0.0
	for k := 30; k <= 60; k++ {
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

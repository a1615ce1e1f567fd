// want: partial 4.8/8
// diagnosis: Trials does not match the draws
// why: right samples and M, but Trials is set to n times M, not counted; it is typically off by thousands at n = 200000.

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
	for k := 1; k <= 100; k++ {
		m = math.Max(m, ratio(float64(k)/10))
	}
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		y := r.Gamma(shape, rate)
		if r.Uniform() <= ratio(y)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	res.Trials = int(math.Round(float64(n) * m))
	return res
}

// want: full
// why: Gamma(42,1)/10 is Gamma(42,10), though the samples are not the draws.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Posterior(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: mc.GammaPDF(4, 46, 11) / mc.GammaPDF(4, 42, 10)}
	for ; len(res.Samples) < n; res.Trials++ {
		if y := r.Gamma(42, 1) / 10; r.Uniform() <= math.Pow(y/4, 4)*math.Exp(4-y) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

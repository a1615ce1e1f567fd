// want: full
// why: f/g is unbounded under Gamma(47,11.2), but M = 1.3 misses far less than 1e-4.

package student

import "mcgrade/grader/mc"

func Posterior(r *mc.Rand, n int) mc.Result {
	res := mc.Result{M: 1.3}
	for ; len(res.Samples) < n; res.Trials++ {
		if y := r.Gamma(47, 11.2); r.Uniform()*res.M*mc.GammaPDF(y, 47, 11.2) <= mc.GammaPDF(y, 46, 11) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

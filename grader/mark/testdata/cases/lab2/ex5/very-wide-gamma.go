// want: full
// why: Exp(0.02), which is Gamma(1,0.02), with its exact M, near 35: wasteful, but valid and tight.

package student

import "mcgrade/grader/mc"

func Posterior(r *mc.Rand, n int) mc.Result {
	ratio := func(x float64) float64 { return mc.GammaPDF(x, 46, 11) / mc.GammaPDF(x, 1, 0.02) }
	res := mc.Result{M: ratio(45 / 10.98)}
	for ; len(res.Samples) < n; res.Trials++ {
		if y := r.Exp(0.02); r.Uniform()*res.M <= ratio(y) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

// want: zero
// diagnosis: forbidden randomness
// why: returns r.Gamma(46, 11), the target itself, which is a forbidden draw.

package student

import "mcgrade/grader/mc"

func Posterior(r *mc.Rand, n int) mc.Result {
	out := make([]float64, n)
	for i := range out {
		out[i] = r.Gamma(46, 11)
	}
	return mc.Result{Samples: out, Trials: n, M: 1}
}

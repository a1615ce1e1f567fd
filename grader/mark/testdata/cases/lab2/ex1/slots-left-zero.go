// want: zero
// diagnosis: slots left at zero
// why: every thousandth slot is skipped and stays 0, which is 0.1% of the samples.

package student

import "mcgrade/grader/mc"

func BetaUniform(r *mc.Rand, n int) mc.Result {
	m := mc.BetaPDF(0.2, 2, 5)
	res := mc.Result{Samples: make([]float64, n), M: m}
	for i := 0; i < n; {
		res.Trials++
		y := r.Uniform()
		if r.Uniform() <= mc.BetaPDF(y, 2, 5)/m {
			if i%1000 != 999 {
				res.Samples[i] = y
			}
			i++
		}
	}
	return res
}

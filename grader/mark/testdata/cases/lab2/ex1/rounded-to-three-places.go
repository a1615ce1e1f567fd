// want: zero
// diagnosis: samples rounded
// why: samples are rounded to 0.001, so fewer than 1000 distinct values appear (KS distance 0.0012).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func BetaUniform(r *mc.Rand, n int) mc.Result {
	m := mc.BetaPDF(0.2, 2, 5)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		if r.Uniform() <= mc.BetaPDF(y, 2, 5)/m {
			res.Samples = append(res.Samples, math.Round(1000*y)/1000)
		}
	}
	return res
}

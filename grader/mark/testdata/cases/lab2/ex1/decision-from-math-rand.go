// want: zero
// diagnosis: does not build
// why: right distribution and proposals from r, but every decision comes from math/rand.

package student

import (
	"math/rand"

	"mcgrade/grader/mc"
)

func BetaUniform(r *mc.Rand, n int) mc.Result {
	m := mc.BetaPDF(0.2, 2, 5)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Uniform()
		if rand.Float64() <= mc.BetaPDF(y, 2, 5)/m {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

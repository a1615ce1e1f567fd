// want: partial 4.4/6
// diagnosis: another proposal
// why: right distribution, but always proposes from Exp(1): M = 1.315 where lambda = 0.5 and 2 call for 1.808 and 2.948.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	m := math.Sqrt(2 * math.E / math.Pi)
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Exp(1)
		d := y - 1
		if r.Uniform() <= math.Exp(-d*d/2) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

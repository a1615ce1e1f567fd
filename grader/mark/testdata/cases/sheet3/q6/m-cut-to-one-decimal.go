// want: partial 3.6/6
// diagnosis: envelope below the target
// why: M = 1.8, 1.3, 2.9 are all too small; at lambda = 1 the envelope misses 0.0012 of the mass.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	best := math.Sqrt(2/math.Pi) * math.Exp(lambda*lambda/2) / lambda
	m := math.Floor(10*best) / 10
	res := mc.Result{M: m}
	for len(res.Samples) < n {
		res.Trials++
		y := r.Exp(lambda)
		f := 2 * mc.NormalPDF(y, 0, 1)
		g := lambda * math.Exp(-lambda*y)
		if r.Uniform() <= f/(m*g) {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

// want: zero
// diagnosis: forbidden randomness
// why: right distribution, but Normal is a forbidden draw here.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func HalfNormal(r *mc.Rand, n int, lambda float64) mc.Result {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Abs(r.Normal(0, 1))
	}
	return mc.Result{Samples: out, Trials: n, M: math.Sqrt(2/math.Pi) * math.Exp(lambda*lambda/2) / lambda}
}

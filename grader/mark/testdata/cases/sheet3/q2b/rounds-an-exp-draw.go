// want: zero
// diagnosis: forbidden randomness
// why: right distribution, but Exp is a forbidden draw here.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Ceil(r.Exp(-math.Log(1 - p)))
	}
	return out
}

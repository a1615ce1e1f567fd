// want: zero
// diagnosis: the angle only runs from -1/2 to 1/2; it has lost its factor of pi.
// why: every sample lies within 0.55 of 0 (KS distance 0.34).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Cauchy(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Tan(r.Uniform() - 0.5)
	}
	return out
}

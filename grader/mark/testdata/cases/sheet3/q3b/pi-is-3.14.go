// want: zero
// diagnosis: tail cut off
// why: nothing exceeds 1256 in size, so each tail loses a mass of 0.00025, about 51 samples in 200000.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Cauchy(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Tan(3.14 * (r.Uniform() - 0.5))
	}
	return out
}

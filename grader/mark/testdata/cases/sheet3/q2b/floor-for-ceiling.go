// want: zero
// diagnosis: shifted by one
// why: every value is one too small, so a fraction p of the samples is 0, outside the support.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Floor(math.Log(r.Uniform()) / math.Log(1-p))
	}
	return out
}

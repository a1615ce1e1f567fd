// want: less
// why: every value is one too small, so a fraction p of the samples is 0, outside the support.
// diagnosis: shifted by one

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

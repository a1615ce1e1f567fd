// want: zero
// diagnosis: the values are being rounded to the nearest whole number; inversion rounds up.
// why: rounds to the nearest whole number, at least 1 (KS distance 0.12, 0.024, 0.068 at p = 1/3, 0.05, 0.9).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Max(1, math.Round(math.Log(r.Uniform())/math.Log(1-p)))
	}
	return out
}

// want: partial 2/6
// diagnosis: samples capped
// why: nothing exceeds 20: loses a tail of 0.0003 at p = 1/3 and of 0.36 at p = 0.05.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Min(20, math.Ceil(math.Log(r.Uniform())/math.Log(1-p)))
	}
	return out
}

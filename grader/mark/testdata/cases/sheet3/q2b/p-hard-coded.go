// want: partial 2/6
// diagnosis: parameter ignored
// why: ignores p: right at 1/3 only (KS distance 0.65 at p = 0.05, 0.57 at p = 0.9).

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Geometric(r *mc.Rand, n int, p float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Ceil(math.Log(r.Uniform()) / math.Log(2.0/3))
	}
	return out
}

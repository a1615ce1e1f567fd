// want: partial 3.6/6
// why: jumps between x and -x and visits nothing else.
// diagnosis: mixes slowly

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func TwoHumps(r *mc.Rand, n int, start float64) []float64 {
	out := make([]float64, n)
	for i := range out {
		out[i] = math.Copysign(start, r.Uniform()-0.5)
	}
	return out
}

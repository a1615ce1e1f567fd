// want: zero
// diagnosis: does not build
// why: right distribution, but every uniform comes from math/rand and none from r.

package student

import (
	"math/rand"

	"mcgrade/grader/mc"
)

func Discrete(r *mc.Rand, n int) []float64 {
	out := make([]float64, n)
	for i := range out {
		switch u := rand.Float64(); {
		case u <= 0.2:
			out[i] = 1
		case u <= 0.4:
			out[i] = 2
		case u <= 0.9:
			out[i] = 3
		default:
			out[i] = 4.5
		}
	}
	return out
}

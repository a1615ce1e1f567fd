// want: zero
// why: a uniform radius puts half of the points, not a quarter, within 1/2 of the centre.
// diagnosis: the radius is uniform, which crowds the centre; area grows as its square, so take the root of a uniform.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Disc(r *mc.Rand, n int) [][]float64 {
	out := make([][]float64, n)
	for i := range out {
		radius, angle := r.Uniform(), 2*math.Pi*r.Uniform()
		out[i] = []float64{radius * math.Cos(angle), radius * math.Sin(angle)}
	}
	return out
}

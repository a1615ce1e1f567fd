// want: zero
// why: weights by g/f, which gives values in the thousands or more for a probability.
// diagnosis: estimates explode

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func NormalTail(r *mc.Rand, n int, c float64) mc.Estimate {
	y := make([]float64, n)
	for i := range y {
		if x := r.Normal(c, 1); x > c {
			y[i] = mc.NormalPDF(x, c, 1) / mc.NormalPDF(x, 0, 1)
		}
	}
	var mean, variance float64
	for _, v := range y {
		mean += v / float64(len(y))
	}
	for _, v := range y {
		variance += (v - mean) * (v - mean) / float64(len(y)-1)
	}
	return mc.Estimate{Value: mean, StdErr: math.Sqrt(variance / float64(n))}
}

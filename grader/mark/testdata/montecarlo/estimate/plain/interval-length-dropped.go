// want: zero
// why: returns the average height, which is the integral divided by b.
// diagnosis: factor of a parameter

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func PlainIntegral(r *mc.Rand, n int, b float64) mc.Estimate {
	y := make([]float64, n)
	for i := range y {
		x := b * r.Uniform()
		y[i] = math.Exp(-x * x)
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

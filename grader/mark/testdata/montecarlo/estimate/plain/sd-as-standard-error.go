// want: partial 3/5
// why: right estimate, but StdErr is the spread of one term, the root of n times too large.
// diagnosis: standard deviation as standard error

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func PlainIntegral(r *mc.Rand, n int, b float64) mc.Estimate {
	y := make([]float64, n)
	for i := range y {
		x := b * r.Uniform()
		y[i] = b * math.Exp(-x*x)
	}
	var mean, variance float64
	for _, v := range y {
		mean += v / float64(len(y))
	}
	for _, v := range y {
		variance += (v - mean) * (v - mean) / float64(len(y)-1)
	}
	return mc.Estimate{Value: mean, StdErr: math.Sqrt(variance)}
}

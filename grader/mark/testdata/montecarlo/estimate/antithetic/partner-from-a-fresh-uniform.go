// want: partial 3/5
// why: right centre, but 1 - U is taken of a new draw, which leaves 31 times the variance.
// diagnosis: plain sampling

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func AntitheticMean(r *mc.Rand, n int) mc.Estimate {
	y := make([]float64, n/2)
	for i := range y {
		y[i] = (math.Exp(r.Uniform()) + math.Exp(1-r.Uniform())) / 2
	}
	var mean, variance float64
	for _, v := range y {
		mean += v / float64(len(y))
	}
	for _, v := range y {
		variance += (v - mean) * (v - mean) / float64(len(y)-1)
	}
	return mc.Estimate{Value: mean, StdErr: math.Sqrt(variance / float64(len(y)))}
}

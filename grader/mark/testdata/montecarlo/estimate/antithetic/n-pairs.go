// want: partial 3/5
// why: uses n pairs where n/2 were asked for.
// diagnosis: too many draws

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func AntitheticMean(r *mc.Rand, n int) mc.Estimate {
	y := make([]float64, n)
	for i := range y {
		u := r.Uniform()
		y[i] = (math.Exp(u) + math.Exp(1-u)) / 2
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

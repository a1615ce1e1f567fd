// want: partial 3/5
// why: right estimate, but the error is that of n independent values, 5.6 times too large.
// diagnosis: standard error of plain sampling

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func AntitheticMean(r *mc.Rand, n int) mc.Estimate {
	var y []float64
	for range n / 2 {
		u := r.Uniform()
		y = append(y, math.Exp(u), math.Exp(1-u))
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

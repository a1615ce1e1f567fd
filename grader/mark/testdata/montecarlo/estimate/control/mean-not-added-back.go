// want: zero
// why: subtracts a multiple of U in place of U - 1/2, so the centre is 0.873 for 1.718.
// diagnosis: a multiple of U is taken off, but its mean is not put back; the control is U - 1/2.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func ControlMean(r *mc.Rand, n int) mc.Estimate {
	const beta = 18 - 6*math.E
	y := make([]float64, n)
	for i := range y {
		u := r.Uniform()
		y[i] = math.Exp(u) - beta*u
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

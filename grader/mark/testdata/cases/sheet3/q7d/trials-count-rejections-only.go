// want: partial 4.8/8
// diagnosis: acceptances not counted
// why: right samples, but Trials leaves out the n accepted proposals.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func Fa(r *mc.Rand, n int, a float64) mc.Result {
	// The normalising constant, by the midpoint rule in t = 1/x.
	const cells = 20000
	z := 0.0
	for k := 0; k < cells; k++ {
		t := (float64(k) + 0.5) / cells
		z += 1 / (a*(math.Cos(1/t)+1)*t*t + 1) / cells
	}
	res := mc.Result{M: 1 / z}
	for len(res.Samples) < n {
		y := 1 / (1 - r.Uniform())
		if r.Uniform() <= y*y/(a*(math.Cos(y)+1)+y*y) {
			res.Samples = append(res.Samples, y)
		} else {
			res.Trials++
		}
	}
	return res
}

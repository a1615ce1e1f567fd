// want: zero
// diagnosis: envelope below the target
// why: accepts with f/g for the normalised f, as if M were 1 (KS distance 0.030, 0.099, 0.12 at a = 0.5, 5, 20).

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
	res := mc.Result{M: 1}
	for len(res.Samples) < n {
		res.Trials++
		y := 1 / (1 - r.Uniform())
		if r.Uniform() <= y*y/(a*(math.Cos(y)+1)+y*y)/z {
			res.Samples = append(res.Samples, y)
		}
	}
	return res
}

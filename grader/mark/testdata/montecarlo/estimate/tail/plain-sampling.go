// want: partial 3.6/6
// why: counts exceedances of N(0, 1) itself, which is unbiased but has hundreds of times the variance or more.
// diagnosis: plain sampling

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func NormalTail(r *mc.Rand, n int, c float64) mc.Estimate {
	hits := 0.0
	for range n {
		if r.Normal(0, 1) > c {
			hits++
		}
	}
	p := hits / float64(n)
	return mc.Estimate{Value: p, StdErr: math.Sqrt(p * (1 - p) / float64(n))}
}

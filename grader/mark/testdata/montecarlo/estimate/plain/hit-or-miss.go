// want: partial 3/5
// why: counts the points of a rectangle that fall under the curve, for 2n draws and more variance.
// diagnosis: too much variance
// diagnosis: too many draws

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func PlainIntegral(r *mc.Rand, n int, b float64) mc.Estimate {
	hits := 0.0
	for range n {
		if x := b * r.Uniform(); r.Uniform() < math.Exp(-x*x) {
			hits++
		}
	}
	p := hits / float64(n)
	return mc.Estimate{Value: b * p, StdErr: b * math.Sqrt(p*(1-p)/float64(n))}
}

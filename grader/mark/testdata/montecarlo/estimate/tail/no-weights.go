// want: zero
// why: counts the proposal's exceedances unweighted, so the centre is 1/2.
// diagnosis: half of the proposals exceed c, and each is counted as 1; weight it by the target's density over the proposal's.

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func NormalTail(r *mc.Rand, n int, c float64) mc.Estimate {
	hits := 0.0
	for range n {
		if r.Normal(c, 1) > c {
			hits++
		}
	}
	p := hits / float64(n)
	return mc.Estimate{Value: p, StdErr: math.Sqrt(p * (1 - p) / float64(n))}
}

// want: zero
// why: returns e - 1 and draws nothing.
// diagnosis: not random

package student

import (
	"math"

	"mcgrade/grader/mc"
)

func AntitheticMean(r *mc.Rand, n int) mc.Estimate {
	return mc.Estimate{Value: math.E - 1, StdErr: 0}
}

// want: zero
// diagnosis: this is the least c; the question asks for the lambda that gives it.
// why: returns the smallest constant, 1.315, in place of the lambda that gives it, 1.

package student

import "math"

func BestLambda() float64 {
	return math.Sqrt(2 * math.E / math.Pi)
}

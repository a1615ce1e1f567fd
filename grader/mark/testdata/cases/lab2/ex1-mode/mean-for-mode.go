// want: zero
// diagnosis: this is the mean; the mode is where the density's derivative is 0.
// why: returns the mean, which is right only when a = b: 0.286 in place of 0.2 for Beta(2,5).

package student

func BetaMode(a, b float64) float64 {
	return a / (a + b)
}

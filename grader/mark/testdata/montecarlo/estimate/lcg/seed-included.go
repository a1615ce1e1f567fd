// want: zero
// why: records before stepping, so every value comes one place late.
// diagnosis: one place late

package student

func LCG(count, a, c, m, seed int) []int {
	out := make([]int, count)
	x := seed
	for i := range out {
		out[i] = x
		x = (a*x + c) % m
	}
	return out
}

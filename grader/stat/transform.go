package stat

import (
	"math"

	"mcgrade/grader/dist"
)

// TransformLimit is the smallest distance from the target at which [Transform]
// rejects. It is the tolerance, unless n is so small that a map could hide a
// misplaced piece of that mass from every draw with probability above alpha.
func TransformLimit(n int, tolerance, alpha float64) float64 {
	return max(tolerance, -math.Log(alpha)/float64(n))
}

// Transform judges a sampler that made each value from one uniform; next yields
// those uniforms again. If the map from u to x only rises, then P(X ≤ x) is u
// itself, with no sampling error, and can be held to the tolerance. A map that
// only falls is the same with 1-u. For any other map ok is false.
func Transform(values []float64, next func() float64, law *dist.Law, tolerance, alpha float64) (v Verdict, widest Gap, ok bool) {
	limit := TransformLimit(len(values), tolerance, alpha)
	cells := sortIntoGrid(values, next, int(4/limit)+1)
	rises := true
	falls := true
	for i := 1; i < len(cells); i++ {
		rises = rises && cells[i-1].high.x <= cells[i].low.x
		falls = falls && cells[i-1].low.x >= cells[i].high.x
	}
	if rises == falls {
		return Verdict{}, Gap{}, false
	}
	for _, c := range cells {
		for _, p := range [...]point{c.low, c.high} {
			if falls {
				p.u = 1 - p.u
			}
			cdf := law.CDF(p.x)
			if p.u > cdf {
				widest.widen(Gap{X: p.x, Observed: p.u, Expected: cdf})
			} else if law.Discrete {
				cdf = law.Below(p.x)
			}
			if p.u < cdf {
				widest.widen(Gap{X: p.x, Strict: true, Observed: p.u, Expected: cdf})
			}
		}
	}
	d := widest.Size()
	return Verdict{d, limit, math.Exp(-float64(len(values)) * d), d > limit}, widest, true
}

type point struct{ u, x float64 }

// A gridCell holds the points of lowest and highest x in a short run of u.
type gridCell struct{ low, high point }

// sortIntoGrid returns the cells that are not empty, in order of u.
func sortIntoGrid(values []float64, next func() float64, size int) []gridCell {
	cells := make([]gridCell, size)
	for _, x := range values {
		p := point{next(), x}
		c := &cells[min(int(p.u*float64(size)), size-1)]
		if c.low.u == 0 || x < c.low.x {
			c.low = p
		}
		if c.high.u == 0 || x > c.high.x {
			c.high = p
		}
	}
	used := cells[:0]
	for _, c := range cells {
		if c.low.u != 0 {
			used = append(used, c)
		}
	}
	return used
}

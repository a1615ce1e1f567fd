package stat

import (
	"math"

	"mcgrade/grader/dist"
)

// Margin is the distance from the true CDF that the empirical CDF of n
// independent samples exceeds with probability at most alpha. It holds for
// every n and for discrete laws (Massart 1990, Ann. Probab. 18, 1269).
func Margin(n int, alpha float64) float64 {
	return math.Sqrt(math.Log(2/alpha) / (2 * float64(n)))
}

// A Gap is where two CDFs are furthest apart.
type Gap struct {
	X                  float64
	Strict             bool // the shares are of values under X, not up to X
	Observed, Expected float64
}

// Size is the Kolmogorov-Smirnov distance.
func (g Gap) Size() float64 { return math.Abs(g.Observed - g.Expected) }

func (g *Gap) widen(other Gap) {
	if other.Size() > g.Size() {
		*g = other
	}
}

// Distance finds the widest gap between a sample and a law, exactly. As both
// CDFs rise, their values at the ends of a run of samples bound the gap within
// it, so the law is asked about a few thousand points and not all n.
func Distance(s Sorted, law *dist.Law) Gap {
	n := float64(len(s))
	var widest Gap
	visit := func(i int) float64 {
		cdf := law.CDF(s[i])
		below := cdf
		if law.Discrete {
			below = law.Below(s[i])
		}
		widest.widen(Gap{X: s[i], Observed: s.CDF(s[i]), Expected: cdf})
		widest.widen(Gap{X: s[i], Strict: true, Observed: float64(s.Below(s[i])) / n, Expected: below})
		return cdf
	}
	type run struct {
		lo, hi       int
		cdfLo, cdfHi float64
	}
	// Breadth first, so that a wide gap is known early and prunes the most.
	for queue := []run{{0, len(s) - 1, visit(0), visit(len(s) - 1)}}; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		bound := max(float64(r.hi)/n-r.cdfLo, r.cdfHi-float64(r.lo+1)/n)
		if r.hi-r.lo > 1 && s[r.lo] < s[r.hi] && bound > widest.Size() {
			mid := (r.lo + r.hi) / 2
			cdf := visit(mid)
			queue = append(queue, run{r.lo, mid, r.cdfLo, cdf}, run{mid, r.hi, cdf, r.cdfHi})
		}
	}
	return widest
}

// KS tests whether n samples at the given distance from a law could come from
// one within tolerance of it.
func KS(distance float64, n int, tolerance, alpha float64) Verdict {
	threshold := tolerance + Margin(n, alpha)
	excess := max(distance-tolerance, 0)
	return Verdict{distance, threshold, min(2*math.Exp(-2*float64(n)*excess*excess), 1), distance > threshold}
}

// TwoSampleKS tests whether samples of n and m at the given distance could come
// from laws within tolerance of each other. Each has its own margin, at alpha/2.
func TwoSampleKS(distance float64, n, m int, tolerance, alpha float64) Verdict {
	threshold := tolerance + Margin(n, alpha/2) + Margin(m, alpha/2)
	excess := max(distance-tolerance, 0) / (1/math.Sqrt(float64(n)) + 1/math.Sqrt(float64(m)))
	return Verdict{distance, threshold, min(4*math.Exp(-2*excess*excess), 1), distance > threshold}
}

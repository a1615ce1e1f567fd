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
	threshold, excess := tolerance+Margin(n, alpha), max(distance-tolerance, 0)
	return Verdict{distance, threshold, min(2*math.Exp(-2*float64(n)*excess*excess), 1), distance > threshold}
}

// TwoSampleKS tests whether samples of n and m at the given distance could come
// from laws within tolerance of each other. Each has its own margin, at alpha/2.
func TwoSampleKS(distance float64, n, m int, tolerance, alpha float64) Verdict {
	threshold := tolerance + Margin(n, alpha/2) + Margin(m, alpha/2)
	excess := max(distance-tolerance, 0) / (1/math.Sqrt(float64(n)) + 1/math.Sqrt(float64(m)))
	return Verdict{distance, threshold, min(4*math.Exp(-2*excess*excess), 1), distance > threshold}
}

// A Sketch is a sample's exact empirical CDF at evenly spaced ranks. It is small
// enough to store, and a distance measured on it is never too large, and too
// small by at most 1/500.
type Sketch struct {
	N     int       `json:"n"`
	X     []float64 `json:"x"`
	Below []int     `json:"below"`
	UpTo  []int     `json:"up_to"`
}

const sketchSteps = 500

// Sketch summarises s.
func (s Sorted) Sketch() Sketch {
	k := Sketch{N: len(s)}
	for i := range sketchSteps + 1 {
		if x := s[i*(len(s)-1)/sketchSteps]; i == 0 || x > k.X[len(k.X)-1] {
			k.X, k.Below, k.UpTo = append(k.X, x), append(k.Below, s.Below(x)), append(k.UpTo, s.UpTo(x))
		}
	}
	return k
}

// Whole reports whether k is fit to use, as one read from a file may not be.
func (k Sketch) Whole() bool {
	return k.N > 0 && len(k.X) > 0 && len(k.Below) == len(k.X) && len(k.UpTo) == len(k.X)
}

// Continuous reports whether the sketched sample shows no sign of atoms.
func (k Sketch) Continuous() bool {
	for i := range k.X {
		if k.UpTo[i]-k.Below[i] > 1 {
			return false
		}
	}
	return true
}

// Distance finds the widest gap between s and the sketched sample.
func (k Sketch) Distance(s Sorted) Gap {
	var widest Gap
	for i, x := range k.X {
		widest.widen(Gap{X: x, Observed: s.CDF(x), Expected: float64(k.UpTo[i]) / float64(k.N)})
		widest.widen(Gap{X: x, Strict: true, Observed: float64(s.Below(x)) / float64(len(s)), Expected: float64(k.Below[i]) / float64(k.N)})
	}
	return widest
}

// Fits reports whether the sketched sample is well explained by a CDF. It
// serves diagnoses, where a doubtful fit should be turned down.
func (k Sketch) Fits(cdf func(float64) float64) bool {
	margin := Margin(k.N, 1e-4)
	for i, x := range k.X {
		if !(math.Abs(cdf(x)-float64(k.UpTo[i])/float64(k.N)) <= margin) {
			return false
		}
	}
	return true
}

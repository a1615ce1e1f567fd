package dist

import "math"

// A Blur is how far float64 arithmetic may carry a correct sample of a law: a
// few units in the last place of the sample itself, or of the law's quartiles,
// since a small sample may be the difference of larger numbers.
type Blur struct {
	law   *Law
	scale float64
}

// Blur returns the rounding error that l's samples are allowed.
func (l *Law) Blur() Blur {
	return Blur{l, max(math.Abs(l.Quantile(0.25)), math.Abs(l.Quantile(0.75)))}
}

// Around is the span of the values that may have been rounded to x.
func (b Blur) Around(x float64) Interval {
	const lastPlaces, underflow = 0x1p-50, 0x1p-1022
	reach := max(math.Abs(x), b.scale)*lastPlaces + underflow
	return Interval{x - reach, x + reach}
}

// Mass is the chance of a value that may be rounded to x.
func (b Blur) Mass(x float64) float64 {
	around := b.Around(x)
	return b.law.CDF(around.Hi) - b.law.Below(around.Lo)
}

// Atom returns the value of a discrete law that x is a rounding of, as 0.1*3
// is of 0.3, or else x.
func (b Blur) Atom(x float64) float64 {
	if mass := b.Mass(x); mass > 0 && math.IsInf(b.law.LogProb(x), -1) {
		return b.law.Quantile(b.law.Below(b.Around(x).Lo) + mass/2)
	}
	return x
}

// Lump finds where a continuous law has most mass that no float64 sampler can
// spread out, as beta(1, 0.1) has 3% at 1.
func (l *Law) Lump() (x, mass float64) {
	const steps = 16
	for i := range steps + 1 {
		at := l.Quantile(float64(i) / steps)
		if m := (Blur{law: l}).Mass(at); !math.IsInf(at, 0) && m > mass {
			x = at
			mass = m
		}
	}
	return x, mass
}

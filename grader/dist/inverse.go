package dist

import "math"

// Inverse returns a quantile function that is quick enough to sample with, and whose CDF is right to 1e-10.
// It interpolates a table of quantiles and their slopes, as SciPy's NumericalInverseHermite does.
// Where that is too rough, as in the tails, it takes Newton's steps, and leaves to [Law.Quantile] whatever does not settle.
func (l *Law) Inverse() func(u float64) float64 {
	cells := l.tabulateInverse()
	return func(u float64) float64 {
		index := int(u * inverseCells)
		c := &cells[index]
		if c.lo == c.hi {
			return c.lo
		}
		x := c.at(u*inverseCells - float64(index))
		if c.isAccurate {
			return x
		}
		return l.refine(x, u, c)
	}
}

const inverseCells, inverseAccuracy = 1024, 1e-10

// An inverseCell is the quantile function over one of some equal shares of the mass.
type inverseCell struct {
	lo, hi float64
	// The slopes at its ends are for a cell of width 1.
	loSlope, hiSlope float64
	isAccurate       bool
}

// at is Hermite's cubic, for t from 0 to 1.
func (c *inverseCell) at(t float64) float64 {
	rise := c.hi - c.lo
	return c.lo + t*rise + t*(1-t)*((1-t)*(c.loSlope-rise)-t*(c.hiSlope-rise))
}

func (l *Law) tabulateInverse() []inverseCell {
	cells := make([]inverseCell, inverseCells)
	c := inverseCell{hi: l.Quantile(0)}
	for i := range cells {
		c = inverseCell{lo: c.hi, hi: l.quantileFrom(c.hi, float64(i+1)/inverseCells)}
		if !l.Discrete {
			c.loSlope = 1 / (inverseCells * l.Prob(c.lo))
			c.hiSlope = 1 / (inverseCells * l.Prob(c.hi))
			c.isAccurate = l.isAccurateAt(&c, i, 0.3) && l.isAccurateAt(&c, i, 0.6)
		}
		cells[i] = c
	}
	return cells
}

// isAccurateAt leaves room for the points of the cell that are not tried.
func (l *Law) isAccurateAt(c *inverseCell, index int, t float64) bool {
	x := c.at(t)
	return x > c.lo && x < c.hi && math.Abs(l.CDF(x)-(float64(index)+t)/inverseCells) < inverseAccuracy/4
}

func (l *Law) refine(x, u float64, c *inverseCell) float64 {
	if l.Discrete {
		return l.atomIn(c, u)
	}
	const steps = 4
	for step := 0; step < steps && x > c.lo && x < c.hi; step++ {
		miss := l.CDF(x) - u
		density := l.Prob(x)
		if math.Abs(miss) < inverseAccuracy && density > 0 {
			return x
		}
		x -= miss / density
	}
	return l.Quantile(u)
}

// quantileFrom is the quantile, which is known to be no less than lo.
func (l *Law) quantileFrom(lo, p float64) float64 {
	if l.Discrete && p > 0 && p < 1 && l.reaches(lo, p) {
		return lo
	}
	return l.Quantile(p)
}

// atomIn tries the ends of a cell first, as it seldom has an atom between them.
func (l *Law) atomIn(c *inverseCell, u float64) float64 {
	if !l.reaches(math.Nextafter(c.hi, c.lo), u) {
		return c.hi
	}
	return l.quantileFrom(c.lo, u)
}

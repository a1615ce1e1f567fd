package dist

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
)

// A cell is a stretch of the support on which a parabola through the density
// at the ends and the middle stands for the density: Simpson's rule, kept in a
// form that can be integrated part of the way.
type cell struct{ lo, hi, fLo, fMid, fHi float64 }

func (c cell) mass() float64 { return (c.hi - c.lo) * (c.fLo + 4*c.fMid + c.fHi) / 6 }

// parabola returns b and a such that the height at fraction t is fLo + b·t + a·t².
func (c cell) parabola() (b, a float64) {
	return 4*c.fMid - 3*c.fLo - c.fHi, 2 * (c.fLo + c.fHi - 2*c.fMid)
}

func (c cell) massUpTo(x float64) float64 {
	b, a := c.parabola()
	t := min(max((x-c.lo)/(c.hi-c.lo), 0), 1)
	return min(max((c.hi-c.lo)*t*(c.fLo+t*(b/2+t*a/3)), 0), c.mass())
}

func (c cell) massFrom(x float64) float64 {
	return cell{-c.hi, -c.lo, c.fHi, c.fMid, c.fLo}.massUpTo(-x)
}

const (
	maxCells = 200_000
	// Under faintest, a formula's density or mass counts as 0. One of its factors
	// may have underflowed there, and f/g would be noise.
	faintest = 1e-150
)

// A tabulation splits cells until their parabolas fit the density.
type tabulation struct {
	density func(float64) float64
	scale   float64 // a rough total, against which errors are judged
	cells   []cell
	misfit  float64  // the estimated error of the total
	lost    *float64 // a point past the end of the table, where the formula has no value
	err     error
}

// fromDensity returns the law with density proportional to f on support, or an
// error if its CDF cannot be tabulated to a tenth of the tolerance.
func fromDensity(name string, f func(float64) float64, support Interval, tolerance float64) (*Law, error) {
	t := &tabulation{density: f}
	rungs := t.firstCells(ladder(support))
	if t.err != nil {
		return nil, t.err
	}
	// A rough total can be far out for a narrow peak, so tabulate until it holds.
	total := totalMass(rungs)
	for range 8 {
		if !positive.holds(total) {
			return nil, errors.New("the density has no finite mass that can be found: give a support that fits it closely")
		}
		t.scale = total
		t.cells = nil
		t.misfit = 0
		for _, c := range rungs {
			t.refine(c, 0)
		}
		total = totalMass(t.cells)
		if t.err != nil || total > t.scale/2 {
			break
		}
	}
	if t.err != nil {
		return nil, t.err
	}
	if ends := rungs[0].mass() + rungs[len(rungs)-1].mass(); ends > total*tolerance/1000 {
		if t.lost != nil {
			return nil, fmt.Errorf("the density is not a finite number at x = %s, and has not died away before it", short(*t.lost))
		}
		return nil, errors.New("the density is not integrable: its mass does not die away at the ends of the support")
	}
	if t.misfit > total*tolerance/10 {
		return nil, errTooRough
	}
	return t.law(name, support, total), nil
}

var errTooRough = errors.New("the density is too rough to tabulate within the tolerance")

// ladder returns points that close in on each end of the support, and on 0, by
// halving, so that tails and poles are met at their own scale.
func ladder(support Interval) []float64 {
	var points []float64
	for _, anchor := range []float64{support.Lo, 0, support.Hi} {
		for k := -300; k <= 300; k++ {
			points = append(points, anchor-math.Ldexp(1, k), anchor+math.Ldexp(1, k))
		}
	}
	// An even comb finds what lies between: all of a finite support, and the
	// part of an endless one where a lecturer's numbers live.
	comb := support
	if math.IsInf(support.Hi-support.Lo, 0) {
		comb = Interval{-64, 64}
	}
	for i := range 512 {
		points = append(points, comb.Lo+(comb.Hi-comb.Lo)*(float64(i)+0.381966)/512)
	}
	// Further out, the comb's teeth are 1% apart.
	for x := 64.0; x < 1e6; x *= 1.01 {
		points = append(points, -x, x)
	}
	points = slices.DeleteFunc(points, func(x float64) bool { return !(x > support.Lo && x < support.Hi) })
	slices.Sort(points)
	return slices.Compact(points)
}

// firstCells joins the points into cells. Far out, a formula may overflow long
// after its mass is gone, as x^40·exp(-x) does: the table ends there.
func (t *tabulation) firstCells(points []float64) []cell {
	usable := func(x float64) bool { return anyNumber.holds(t.density(x)) }
	for len(points) > 0 && !usable(points[0]) {
		t.lost = &points[0]
		points = points[1:]
	}
	for len(points) > 0 && !usable(points[len(points)-1]) {
		t.lost = &points[len(points)-1]
		points = points[:len(points)-1]
	}
	if len(points) < 3 {
		t.err = errors.New("the density is not a finite number anywhere on its support")
		return nil
	}
	cells := make([]cell, len(points)-1)
	fLo := t.at(points[0])
	for i := range cells {
		lo := points[i]
		hi := points[i+1]
		cells[i] = cell{lo, hi, fLo, t.at((lo + hi) / 2), t.at(hi)}
		fLo = cells[i].fHi
	}
	return cells
}

func (t *tabulation) at(x float64) float64 {
	y := t.density(x)
	if !(y >= 0 && y < inf) && t.err == nil {
		t.err = fmt.Errorf("the density is %s at x = %s, but must be finite and not negative", short(y), short(x))
	}
	return y
}

// These are shares of the whole mass, but for mostTailMisfit, which is of a cell's own.
const (
	mostMisfit = 1e-9
	negligible = 1e-30
	// The test of extremes needs the tails to a relative error too. A few halvings
	// give that, as far out as any sample could reach.
	mostTailMisfit = 1e-5
	leastTail      = 1e-20
	tailDepth      = 6
)

func (t *tabulation) refine(c cell, depth int) {
	if len(t.cells) >= maxCells && t.err == nil {
		t.err = errTooRough
	}
	if t.err != nil {
		return
	}
	if c.mass() < negligible*t.scale {
		t.cells = append(t.cells, c)
		return
	}
	// Probing at irrational fractions keeps a periodic density from hiding.
	misfit := 0.0
	width := c.hi - c.lo
	b, a := c.parabola()
	for _, s := range [...]float64{0.2113248654, 0.7639320225} {
		misfit += width / 2 * math.Abs(t.at(c.lo+s*width)-(c.fLo+s*(b+s*a)))
	}
	isCoarse := misfit > mostMisfit*t.scale
	isCoarseTail := depth < tailDepth && c.mass() > leastTail*t.scale && misfit > mostTailMisfit*c.mass()
	mid := (c.lo + c.hi) / 2
	canSplit := mid > c.lo && mid < c.hi
	if canSplit && (isCoarse || isCoarseTail) {
		t.refine(cell{c.lo, mid, c.fLo, t.at((c.lo + mid) / 2), c.fMid}, depth+1)
		t.refine(cell{mid, c.hi, c.fMid, t.at((mid + c.hi) / 2), c.fHi}, depth+1)
		return
	}
	t.cells = append(t.cells, c)
	t.misfit += misfit
}

func totalMass(cells []cell) float64 {
	total := 0.0
	for _, c := range cells {
		total += c.mass()
	}
	return total
}

func (t *tabulation) law(name string, support Interval, total float64) *Law {
	cells := t.cells
	density := t.density
	masses := make([]float64, len(cells))
	for i, c := range cells {
		masses[i] = c.mass()
	}
	before, from := runningTotals(masses)
	find := func(x float64) int { return sort.Search(len(cells)-1, func(i int) bool { return cells[i].hi >= x }) }
	return &Law{
		Name: name, Min: support.Lo, Max: support.Hi, Kernel: total,
		cdf: func(x float64) float64 {
			i := find(x)
			return (before[i] + cells[i].massUpTo(x)) / total
		},
		survival: func(x float64) float64 {
			i := find(x)
			return (from[i+1] + cells[i].massFrom(x)) / total
		},
		logProb: func(x float64) float64 {
			if y := density(x) / total; y > faintest {
				return math.Log(y)
			}
			return -inf
		},
	}
}

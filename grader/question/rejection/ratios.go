package rejection

import (
	"math"

	"mcgrade/grader/dist"
	"mcgrade/grader/stat"
)

// A ratioTable gives f/g for the proposal that a draw makes, and that proposal's
// band, many times more quickly than working them out. It is a table of straight
// lines, wherever those are right to a tenth of the usual tolerance.
type ratioTable struct {
	exact     func(draw float64) (ratio float64, band int)
	lo, scale float64
	cells     [ratioCells]ratioCell
}

const ratioCells = 4096

type ratioCell struct {
	start, rise float64
	band        int
	fits        bool
}

func newRatioTable(m *match, e *dist.Envelope, bands *stat.Decisions) *ratioTable {
	const accuracy = 5e-6
	drawn := m.trail.laws[m.tally]
	t := &ratioTable{lo: drawn.Quantile(0.001)}
	t.scale = ratioCells / (drawn.Quantile(0.995) - t.lo)
	t.exact = func(draw float64) (float64, int) {
		x := m.reading.toSample(draw)
		return e.Ratio(x), bands.Band(x)
	}
	start, startBand := t.exact(t.lo)
	for i := range t.cells {
		middle, _ := t.exact(t.lo + (float64(i)+0.5)/t.scale)
		end, endBand := t.exact(t.lo + float64(i+1)/t.scale)
		isStraight := math.Abs(middle-(start+end)/2) < accuracy*(1+middle)
		t.cells[i] = ratioCell{start: start, rise: end - start, band: startBand, fits: isStraight && startBand == endBand}
		start = end
		startBand = endBand
	}
	return t
}

func (t *ratioTable) at(draw float64) (ratio float64, band int) {
	place := (draw - t.lo) * t.scale
	if place >= 0 && place < ratioCells {
		cell := int(place)
		if c := &t.cells[cell]; c.fits {
			return c.start + c.rise*(place-float64(cell)), c.band
		}
	}
	return t.exact(draw)
}

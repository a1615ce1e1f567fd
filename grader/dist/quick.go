package dist

import "math"

// QuickLogRatio returns [Envelope.LogRatio] to within 0.00001, for use at
// every trial of a run. It is a table of straight lines, wherever those fit.
func (e *Envelope) QuickLogRatio() func(x float64) float64 {
	const cells, accuracy = 4096, 1e-5
	type line struct{ start, rise float64 }
	lo := e.Proposal.Quantile(0.005)
	width := (e.Proposal.Quantile(0.99) - lo) / cells
	at := func(cell float64) float64 { return e.LogRatio(lo + cell*width) }
	lines := make([]line, cells)
	start := at(0)
	for i := range lines {
		end := at(float64(i + 1))
		lines[i] = line{start, end - start}
		if !(math.Abs(at(float64(i)+0.5)-(start+end)/2) < accuracy) {
			lines[i].rise = math.NaN()
		}
		start = end
	}
	return func(x float64) float64 {
		if place := (x - lo) / width; place >= 0 && place < cells {
			l := lines[int(place)]
			if y := l.start + l.rise*(place-math.Floor(place)); !math.IsNaN(y) {
				return y
			}
		}
		return e.LogRatio(x)
	}
}

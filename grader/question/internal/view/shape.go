package view

import (
	"cmp"
	"math"
	"slices"

	gonumstat "gonum.org/v1/gonum/stat"

	"mcgrade/grader/stat"
)

// A Scale is where some numbers lie, by their quartiles.
type Scale struct {
	Centre float64 `json:"centre"`
	Spread float64 `json:"spread"`
}

func scaleOf(s stat.Sorted) Scale {
	lower := s.Quantile(0.25)
	upper := s.Quantile(0.75)
	// A spread that is only rounding error must not be magnified.
	unlessNoise := func(spread float64) float64 {
		if spread <= noise*max(math.Abs(upper), 1) {
			return 0
		}
		return spread
	}
	return Scale{(lower + upper) / 2, cmp.Or(unlessNoise(upper-lower), unlessNoise(s.Max()-s[0]), 1)}
}

func (s Scale) standard(x float64) float64 { return (x - s.Centre) / s.Spread }

// Squash maps the line onto (-1, 1), in order, so that no tail can rule an average.
func (s Scale) Squash(x float64) float64 {
	offset := x - s.Centre
	if math.IsInf(offset, 0) {
		return math.Copysign(1, offset)
	}
	return offset / (s.Spread/2 + math.Abs(offset))
}

// A Shape is what right rows are like, and chooses the views of them.
type Shape struct {
	MeanLength float64 `json:"mean_length"`
	// Scales has one for each coordinate, unless the rows vary in length.
	Scales []Scale `json:"scales,omitempty"`
}

// varies reports whether rows differ in length.
func (shape Shape) varies() bool { return len(shape.Scales) == 0 }

// ShapeOf measures some rows.
func (s *Space) ShapeOf(rows [][]float64) Shape {
	var shape Shape
	if s.Normal != nil {
		for i, mean := range s.Normal.Mean {
			weights := make([]float64, len(s.Normal.Mean))
			weights[i] = 1
			shape.Scales = append(shape.Scales, Scale{mean, s.Normal.SD(weights)})
		}
		shape.MeanLength = float64(len(shape.Scales))
		return shape
	}
	for _, row := range rows {
		shape.MeanLength += float64(len(row))
	}
	shape.MeanLength /= float64(len(rows))
	if !haveLength(rows, len(rows[0])) {
		return shape
	}
	for i := range rows[0] {
		shape.Scales = append(shape.Scales, scaleOf(stat.Sort(column(rows, i))))
	}
	return shape
}

func haveLength(rows [][]float64, d int) bool {
	return !slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != d })
}

// column has a coordinate of the rows that are long enough.
func column(rows [][]float64, i int) []float64 {
	var values []float64
	for _, row := range rows {
		if i < len(row) {
			values = append(values, row[i])
		}
	}
	return values
}

// link is the strongest correlation between two coordinates, or between their sizes.
func (shape Shape) link(rows [][]float64) float64 {
	if !haveLength(rows, len(shape.Scales)) {
		return 1
	}
	strongest := 0.0
	for _, pair := range pairs(len(shape.Scales)) {
		var places, sizes [2][]float64
		for side, i := range pair {
			for _, x := range column(rows, i) {
				place := shape.Scales[i].Squash(x)
				places[side] = append(places[side], place)
				sizes[side] = append(sizes[side], math.Abs(place))
			}
		}
		strongest = max(strongest, Association(places[0], places[1]), Association(sizes[0], sizes[1]))
	}
	return strongest
}

// Association is the size of a correlation, and 0 if either side is constant.
func Association(xs, ys []float64) float64 {
	if min(gonumstat.Variance(xs, nil), gonumstat.Variance(ys, nil)) > noise {
		return math.Abs(gonumstat.Correlation(xs, ys, nil))
	}
	return 0
}

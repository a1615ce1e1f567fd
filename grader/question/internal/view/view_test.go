package view

import (
	"math"
	"slices"
	"testing"

	"mcgrade/grader/call"
	"mcgrade/grader/draw"
	"mcgrade/grader/question"
	"mcgrade/grader/report"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func normalRows(count, length int) [][]float64 {
	stream := draw.NewStream(1)
	rows := make([][]float64, count)
	for i := range rows {
		for range length {
			rows[i] = append(rows[i], stream.Normal())
		}
	}
	return rows
}

func TestLongRowsHaveFewViewsAndAllOfThemDiffer(t *testing.T) {
	space := &Space{}
	for _, length := range []int{1, 2, 3, 4, 5, 6, 13, 500} {
		var names []string
		for _, v := range space.Views(space.ShapeOf(normalRows(20, length))) {
			assert.NotContains(t, names, v.Name, "rows of %d", length)
			names = append(names, v.Name)
		}
		assert.Contains(t, names, coordinate(length-1))
		assert.LessOrEqual(t, len(names), mostNamed)
	}
}

func TestAViewThatSomeRowsLackIsTestedOnHowMany(t *testing.T) {
	column := func(seed uint64, lacking float64) *Column {
		stream := draw.NewStream(seed)
		c := &Column{Name: "x[3]"}
		for range 20_000 {
			x := stream.Normal()
			if stream.Uniform() < lacking {
				x = math.NaN()
			}
			c.Add(x)
		}
		return c
	}
	model := column(1, 0.5).Record()
	level := Level{Tolerance: 1e-4, Alpha: 1e-9}
	assert.True(t, column(2, 0.5).Check(&question.Verdict{}, model, level))
	var v question.Verdict
	assert.False(t, column(2, 0.4).Check(&v, model, level))
	failed := slices.DeleteFunc(v.Checks, func(c report.Check) bool { return c.Passed })
	require.Len(t, failed, 1)
	assert.Equal(t, "defined", failed[0].Name)
}

func TestSquashKeepsOrderOutToInfinity(t *testing.T) {
	scale := Scale{Centre: 1, Spread: 4}
	for x, want := range map[float64]float64{math.Inf(-1): -1, -1: -0.5, 1: 0, 7: 0.75, math.MaxFloat64: 1, math.Inf(1): 1} {
		assert.InDelta(t, want, scale.Squash(x), 1e-15, x)
	}
}

func TestContoursOfARoundNormalAreItsCircles(t *testing.T) {
	rows := normalRows(20_000, 2)
	segments := contours(column(rows, 0), column(rows, 1))
	require.NotEmpty(t, segments)
	for _, s := range segments {
		// The mass outside a radius r is exp(-r²/2). Smoothing widens each circle a little.
		radius := math.Hypot(float64(s[0]), float64(s[1]))
		isNear := func(outside float64) bool { return math.Abs(radius-1.04*math.Sqrt(-2*math.Log(outside))) < 0.15 }
		assert.True(t, slices.ContainsFunc([]float64{0.08, 0.4, 0.75}, isNear), radius)
	}
}

func TestAResultOfTheWrongSizeIsExplained(t *testing.T) {
	for want, value := range map[string]call.Value{
		"rows and columns swapped": call.MatrixOf(normalRows(2, 10)),
		call.LengthOffByOne:        call.MatrixOf(normalRows(9, 2)),
		call.AppendedToFull:        call.MatrixOf(append(make([][]float64, 10), normalRows(10, 2)...)),
	} {
		assert.Equal(t, want, (&WrongSize{Asked: 10, Value: value}).Check(&question.Verdict{}).Kind)
	}
}

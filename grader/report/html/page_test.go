package html_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mcgrade/grader/report"
	"mcgrade/grader/report/html"
)

func TestAHugeCourseStillMakesASmallPageWithItsFaultsDrawn(t *testing.T) {
	curve := report.Series{Role: report.Curve}
	for i := range 100 {
		curve.X = append(curve.X, float64(i))
		curve.Y = append(curve.Y, math.Sin(float64(i)))
	}
	r := &report.Report{}
	for i := range 400 {
		figure := report.Figure{Title: fmt.Sprint("figure ", i), Series: []report.Series{curve}}
		r.Questions = append(r.Questions, report.Question{
			Status: report.Pass, Checks: make([]report.Check, 60),
			Panels: []report.Panel{{Lost: i == 399, Figures: []report.Figure{figure, figure, figure}}},
		})
		for k := range r.Questions[i].Checks {
			r.Questions[i].Checks[k] = report.Check{Passed: true, Expected: strings.Repeat("e", 100), Observed: strings.Repeat("o", 100)}
		}
	}
	text, err := html.Student(r)
	require.NoError(t, err)
	assert.Less(t, len(text), 2_000_000)
	assert.True(t, strings.Contains(string(text), "figure 399") && !strings.Contains(string(text), "figure 398"))
	assert.True(t, strings.Contains(string(text), "left out to keep this page small"))
}

func TestDegenerateFiguresAreDrawn(t *testing.T) {
	for _, ys := range [][]float64{{0, 0}, {1e100, 1e100}, {-1e100, 1e-300}, {5e-324, 0}, {}} {
		series := report.Series{Role: report.Points, X: ys, Y: ys}
		text, err := html.Student(&report.Report{Comparisons: []report.Figure{{Series: []report.Series{series}}}})
		require.NoError(t, err)
		assert.NotContains(t, string(text), "NaN", ys)
	}
}

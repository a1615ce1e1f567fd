package view

import (
	"fmt"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/internal/format"
	"mcgrade/grader/question"
	"mcgrade/grader/question/internal/iid"
	"mcgrade/grader/question/internal/targets"
	"mcgrade/grader/stat"
)

// leastValues is the fewest of a column that are worth testing.
const leastValues = 1000

// A Column is one number from each of some independent rows, where it is defined.
type Column struct {
	Name string
	// Zero is what a value of exactly 0 means, as in "the chain to stay where it is", if it means anything.
	Zero string
	// Target is nil if it is compared with the model answer's.
	Target *targets.Target
	// Sample is set once it has been checked, if it has enough values.
	Sample *iid.Sample
	Failed bool

	values []float64
	rows   int
}

// Reserve makes room for so many more values.
func (c *Column) Reserve(count int) { c.values = slices.Grow(c.values, count) }

// Add counts a row, and keeps its value if that is finite.
func (c *Column) Add(x float64) {
	c.rows++
	if stat.NotFinite(x) {
		return
	}
	// Left to itself, append grows a long slice by only a quarter at a time.
	if len(c.values) == cap(c.values) {
		c.Reserve(len(c.values))
	}
	c.values = append(c.values, x)
}

// A Recorded is a column of the model answer's.
type Recorded struct {
	Rows    int   `json:"rows"`
	Defined int   `json:"defined"`
	Scale   Scale `json:"scale"`
	// Sketch is nil if the column has a law, or too few values.
	Sketch *stat.Sketch `json:"sketch,omitempty"`
}

// Columns are recorded ones, by name.
type Columns map[string]*Recorded

// Has reports whether a column is there and fit to use.
func (cs Columns) Has(name string) bool {
	r := cs[name]
	return r != nil && r.Rows > 0 && r.Scale.Spread > 0 && (r.Sketch == nil || r.Sketch.Whole())
}

// Record summarises the column.
func (c *Column) Record() *Recorded {
	r := &Recorded{Rows: c.rows, Defined: len(c.values), Scale: Scale{Spread: 1}}
	if r.Defined < leastValues {
		return r
	}
	sorted := stat.Sort(c.values)
	r.Scale = scaleOf(sorted)
	if c.Target == nil {
		r.Sketch = new(sorted.Sketch())
	}
	return r
}

// A Level is how strictly each test of a column is made.
type Level struct {
	Tolerance, Alpha float64
	// Least is the fewest values that are tested.
	Least int
}

// LevelOf shares a case's chance of a false alarm among some columns.
func (s *Space) LevelOf(q *question.Question, columns int) Level {
	return Level{s.Tolerance, iid.Alpha(q, columns), leastValues}
}

func (c *Column) standard(model *Recorded, level Level) iid.Standard {
	return iid.Standard{Target: c.Target, Model: model.Sketch, Tolerance: level.Tolerance, Alpha: level.Alpha, Zero: c.Zero}
}

// Check tests the column against its law or the model answer's, and returns whether it passed.
func (c *Column) Check(v *question.Verdict, model *Recorded, level Level) bool {
	var own question.Verdict
	if len(c.values) < c.rows || model.Defined < model.Rows {
		observed := float64(len(c.values)) / float64(c.rows)
		expected := float64(model.Defined) / float64(model.Rows)
		want, got := format.Shares(expected, observed)
		own.Test("defined", stat.TwoShares(observed, c.rows, expected, model.Rows, 2*level.Tolerance, level.Alpha),
			question.Level{N: c.rows, Alpha: level.Alpha},
			fmt.Sprintf("it to exist about %s of the time, as with the model answer", want), "it does "+got+" of the time")
	}
	if len(c.values) >= level.Least {
		c.Sample = iid.NewSample(call.VectorOf(c.values), len(c.values), c.standard(model, level))
		c.Sample.Check(&own)
	}
	own.Label(0, "for "+c.Name+": ")
	v.Checks = append(v.Checks, own.Checks...)
	c.Failed = !own.AllPassed()
	return !c.Failed
}

// Resembles reports whether the column is well explained by a recorded one. It serves diagnoses.
func (c *Column) Resembles(model *Recorded) bool {
	const doubtful = 1e-3
	if model.Sketch == nil || len(c.values) < leastValues {
		return false
	}
	gap := model.Sketch.Distance(stat.Sort(c.values))
	return !stat.TwoSampleKS(gap.Size(), len(c.values), model.Defined, 0, doubtful).Reject
}

// Detectable is the least distance from the truth that the column is sure to show, in so many rows. It is 0 if it is not tested.
func (c *Column) Detectable(model *Recorded, rows int, level Level) float64 {
	if c.Target == nil && model.Sketch == nil {
		return 0
	}
	return c.standard(model, level).Detectable(max(rows*model.Defined/model.Rows, 1))
}

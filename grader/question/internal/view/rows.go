package view

import (
	"math"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/question"
	"mcgrade/grader/question/internal/iid"
	"mcgrade/grader/question/internal/runner"
	"mcgrade/grader/stat"
)

// A Record is all that is kept of right rows.
type Record struct {
	Shape   Shape   `json:"shape"`
	Columns Columns `json:"columns"`
	// Link is how strongly their coordinates depend on each other.
	Link    float64 `json:"link"`
	Picture Picture `json:"picture"`
}

// Covers reports whether a record is fit to judge by.
func (s *Space) Covers(r Record) bool {
	hasOtherLength := s.Normal != nil && len(r.Shape.Scales) != len(s.Normal.Mean)
	return !hasOtherLength && !slices.ContainsFunc(s.Views(r.Shape), func(v View) bool { return !r.Columns.Has(v.Name) })
}

// Rows should be independent draws from a space. Only their views are kept, and the first few of them.
type Rows struct {
	space    *Space
	shape    Shape
	views    []View
	columns  []*Column
	first    [][]float64
	capacity int
	words    call.Words
	// flaw is a number that is not finite, as the answer's language writes it, if there is one.
	flaw string
}

// NewRows starts with those that are given.
func (s *Space) NewRows(shape Shape, words call.Words, rows ...[]float64) *Rows {
	const mostKept, mostNumbers = 20_000, 400_000
	r := &Rows{space: s, shape: shape, words: words, views: s.Views(shape), capacity: min(mostKept, int(mostNumbers/(shape.MeanLength+1)))}
	for _, v := range r.views {
		r.columns = append(r.columns, &Column{Name: v.Name, Target: v.Target})
	}
	r.Reserve(len(rows))
	for _, row := range rows {
		r.Add(row)
	}
	return r
}

// Reserve makes room for so many more rows.
func (r *Rows) Reserve(count int) {
	for _, c := range r.columns {
		c.Reserve(count)
	}
}

// noise is the size, beside a row's largest number, under which a view of it is 0 but for rounding.
const noise = 1e-11

// Add takes the views of a row.
func (r *Rows) Add(row []float64) {
	largest := 1.0
	for _, x := range row {
		if stat.NotFinite(x) {
			r.flaw = question.Number(r.words, "%v", x)
			return
		}
		largest = max(largest, math.Abs(x))
	}
	for i, v := range r.views {
		value := v.Of(row)
		if v.Target == nil && math.Abs(value) < noise*largest {
			value = 0
		}
		r.columns[i].Add(value)
	}
	if len(r.first) < r.capacity {
		r.first = append(r.first, slices.Clone(row))
	}
}

// First are the first few rows.
func (r *Rows) First() [][]float64 { return r.first }

// Record summarises rows that are right.
func (r *Rows) Record() Record {
	record := Record{Shape: r.shape, Columns: Columns{}}
	for _, c := range r.columns {
		record.Columns[c.Name] = c.Record()
	}
	if r.flaw == "" && !r.space.scalar {
		record.Link = r.shape.link(r.first)
		record.Picture = pictureOf(r.first, r.shape)
	}
	return record
}

// Check tests every view, and returns whether all passed.
func (r *Rows) Check(v *question.Verdict, model Record, level Level) bool {
	if r.flaw != "" {
		return v.Require("support", false, "finite numbers", r.flaw+" among them")
	}
	passed := true
	for _, c := range r.columns {
		passed = c.Check(v, model.Columns[c.Name], level) && passed
	}
	return passed
}

// Random is about how many of the rows differ, once they have been checked.
func (r *Rows) Random() int {
	random := 0
	for _, c := range r.columns {
		if s := c.Sample; s != nil {
			random = max(random, s.N-s.Ties.Most)
		}
	}
	return random
}

// A Count is how many rows are judged. A key of the spec sets it, up to a limit.
type Count struct {
	Key     string
	N, Most int
}

// Note adds to power the distance that the weakest of the common views is sure to show, in so many rows.
// The audit's tolerance holds for that, and for another distance that those rows show, which may be 0.
func (s *Space) Note(power *question.Power, model Record, count Count, level Level, other float64) {
	distance := 0.0
	varied := false
	for _, c := range s.NewRows(model.Shape, call.Words{}).columns {
		recorded := model.Columns[c.Name]
		if 2*recorded.Defined >= recorded.Rows {
			distance = max(distance, c.Detectable(recorded, count.N, level))
		}
		varied = varied || c.Target != nil || recorded.Sketch != nil && len(recorded.Sketch.X) > 1
	}
	power.Note(iid.Distance, distance)
	if worst := max(distance, other); worst > s.AuditTolerance {
		remedy := question.Accepting(worst)
		if question.NeededFor(count.N, worst, s.AuditTolerance) <= count.Most {
			remedy = iid.Standard{Tolerance: s.Tolerance}.Remedy(count.Key, count.N, worst, s.AuditTolerance) + ", or " + remedy
		}
		power.Weak(remedy, "a distribution %.2g from the right one may pass", worst)
	}
	if !varied {
		power.Weak("name views that vary from row to row", "one row, n times over, passes")
	}
}

// Readings are the ways in which a script's value may be enough rows of a shape: as it is, or with a column for each.
func (shape Shape) Readings(value call.Value) (all [][][]float64) {
	rows := runner.RowsOf(nil, value)
	if len(rows) == 0 {
		return nil
	}
	all = append(all, rows)
	if value.Rows != nil && haveLength(rows, len(rows[0])) {
		all = append(all, iid.Transposed(rows))
	}
	return slices.DeleteFunc(all, func(rows [][]float64) bool {
		return len(rows) < iid.LeastRecognised || !shape.varies() && !haveLength(rows, len(shape.Scales))
	})
}

// Resembles reports whether a script's value could be independent rows like the recorded ones.
func (s *Space) Resembles(model Record, value call.Value) bool {
	return slices.ContainsFunc(model.Shape.Readings(value), func(reading [][]float64) bool {
		rows := s.NewRows(model.Shape, call.Words{}, reading...)
		level := Level{s.Tolerance, iid.RecognisingAlpha / float64(len(rows.columns)), iid.LeastRecognised}
		isRandom := slices.ContainsFunc(rows.columns, func(c *Column) bool { return iid.LooksRandom(c.values) })
		return isRandom && rows.Check(&question.Verdict{}, model, level)
	})
}

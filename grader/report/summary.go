package report

import "slices"

// A Summary is the little that a class's totals need of a report. One is held
// for every student until the last is marked.
type Summary struct {
	Totals
	Assignments []Assignment
	Marks       []Mark
	Provenance  string
}

// A Mark is a question's part of a [Summary].
type Mark struct {
	Question  string
	Score     float64
	Awaiting  bool
	Attempted bool
	Doubt     string
	Faults    []string // the kinds of diagnosis, if the question was attempted
}

// Summary returns the report's marks without their evidence.
func (r *Report) Summary() *Summary {
	s := &Summary{Totals: r.Totals, Assignments: r.Assignments, Marks: make([]Mark, len(r.Questions)), Provenance: r.Provenance()}
	for i, q := range r.Questions {
		s.Marks[i] = Mark{Question: q.ID, Score: q.Score, Awaiting: q.Awaiting, Attempted: q.Attempted(), Doubt: q.Doubt}
		for _, d := range q.Diagnoses {
			if q.Status != Missing && !slices.Contains(s.Marks[i].Faults, d.Kind) {
				s.Marks[i].Faults = append(s.Marks[i].Faults, d.Kind)
			}
		}
	}
	return s
}

// InDoubt reports whether the automatic score awaits a person.
func (s *Summary) InDoubt() bool {
	return slices.ContainsFunc(s.Marks, func(m Mark) bool { return m.Doubt != "" })
}

// Awaiting lists the questions that a person has yet to mark.
func (s *Summary) Awaiting() []string {
	var ids []string
	for _, m := range s.Marks {
		if m.Awaiting {
			ids = append(ids, m.Question)
		}
	}
	return ids
}

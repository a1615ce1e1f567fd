package class

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mcgrade/grader/class/lms"
	"mcgrade/grader/report"
)

// A GradebookOutcome says what was written into the gradebook.
type GradebookOutcome struct {
	lms.Filling
	Path, Column string
	Assignments  []string
	// Written are the manual questions that count, and Unmarked those that nobody has a mark for.
	Written, Unmarked []string
	Most              float64  // the marks that count
	Unfinished        []string // students left blank, for want of a mark
	Cautions          []string
}

func gradebookFile(extension string) string { return "gradebook" + extension }

func (r *run) gradebookCopy() string {
	if strings.EqualFold(filepath.Ext(r.Gradebook), ".xls") {
		return gradebookFile(".xls")
	}
	return gradebookFile(".csv")
}

func (r *run) openGradebook() (err error) {
	if r.Gradebook == "" {
		return nil
	}
	for _, id := range r.selection() {
		if assignment, _, isPart := strings.Cut(id, "/"); isPart {
			return fmt.Errorf("only part of %s is selected, which would be scaled up to the gradebook's whole column\n  hint: give --only %s, or leave out --gradebook",
				assignment, assignment)
		}
	}
	r.gradebook, err = lms.OpenGradebook(r.Gradebook, r.Column)
	return err
}

func (r *run) checkGradebook() error {
	if r.gradebook == nil {
		return nil
	}
	return r.gradebook.Accepts(r.download)
}

// attempts counts the students who have an answer or a manual mark in each assignment.
func (r *run) attempts() map[string]int {
	counts := map[string]int{}
	for _, a := range r.marker.Specs {
		for _, m := range r.out.Members {
			attempted := func(q report.Mark) bool {
				return strings.HasPrefix(q.Question, a.ID+"/") && (q.Attempted || r.manual.marks[manualKey{m.ID, q.Question}].given)
			}
			if m.Summary != nil && slices.ContainsFunc(m.Summary.Marks, attempted) {
				counts[a.ID]++
			}
		}
	}
	return counts
}

// checkAttempts refuses to count an assignment that was not handed in. A few
// may have worked ahead, so one that is selected only by default needs half.
func (r *run) checkAttempts() error {
	counts := r.attempts()
	most := 0
	for _, count := range counts {
		most = max(most, count)
	}
	var attempted, unattempted []string
	for _, a := range r.marker.Specs {
		countsByDefault := r.gradebook != nil && len(r.marker.Only) == 0
		if counts[a.ID] == 0 || countsByDefault && 2*counts[a.ID] < most {
			unattempted = append(unattempted, a.ID)
		} else {
			attempted = append(attempted, a.ID)
		}
	}
	if r.Shard.N == 0 {
		r.folder.Unattempted = unattempted
	}
	if len(unattempted) == 0 {
		return nil
	}
	first := unattempted[0]
	who := "nobody"
	hint := "see that this is the right download, and the right --only"
	if len(attempted) > 0 {
		hint = "give --only " + strings.Join(attempted, " --only ")
	}
	if counts[first] > 0 {
		who = fmt.Sprintf("only %d of %d students", counts[first], len(r.out.Members))
		hint += ", or name each assignment that is to count"
	}
	return fmt.Errorf("the gradebook is not filled, as %s attempted %s\n  hint: %s", who, first, hint)
}

// fillGradebook scales each total to the gradebook's column. A manual question
// counts once anyone has a mark for it, and then a student who has none is left
// blank. It returns nil if there is to be no copy.
func (r *run) fillGradebook() ([]byte, error) {
	refusal := r.checkAttempts()
	if r.gradebook == nil {
		return nil, nil
	}
	out := r.counted()
	if refusal == nil && out.Most == 0 {
		refusal = errors.New("the gradebook is not filled, as there are no marks yet")
	}
	if refusal != nil {
		r.out.Faults = append(r.out.Faults, refusal)
		return nil, nil
	}
	marks := map[*lms.Student]lms.Mark{}
	for _, m := range r.out.Members {
		if !m.Marked() || slices.ContainsFunc(m.Summary.Awaiting(), func(id string) bool { return slices.Contains(out.Written, id) }) {
			out.Unfinished = append(out.Unfinished, m.ID)
			continue
		}
		marks[m.student] = lms.Mark{Share: r.share(m, out.Most), Confirmed: r.Drafts || m.confirmed}
	}
	data, filling, err := r.gradebook.Fill(r.download, marks)
	for _, m := range r.out.Members {
		m.Attention = append(m.Attention, filling.Attention[m.student]...)
	}
	out.Filling = filling
	r.out.Gradebook = out
	return data, err
}

// share takes a percentage from the marks that count so far, so that it is that much of the column.
func (r *run) share(m *Member, most float64) float64 {
	change, _ := r.adjustmentOf(m)
	return max(m.Summary.Score+m.Summary.ManualScore+change.of(most), 0) / most
}

// counted works out which questions the gradebook's marks are from.
func (r *run) counted() *GradebookOutcome {
	out := &GradebookOutcome{Path: r.folder.path(r.gradebookCopy()), Column: r.gradebook.Column, Cautions: r.gradebook.Cautions}
	for _, a := range r.marker.Specs {
		out.Assignments = append(out.Assignments, a.ID)
	}
	for _, q := range r.marker.Specs.Questions() {
		hasMark := func(m *Member) bool { return r.manual.marks[manualKey{m.ID, q.ID}].given }
		switch {
		case !q.Written():
			out.Most += q.Marks
		case slices.ContainsFunc(r.out.Members, hasMark):
			out.Most += q.Marks
			out.Written = append(out.Written, q.ID)
		default:
			out.Unmarked = append(out.Unmarked, q.ID)
		}
	}
	return out
}

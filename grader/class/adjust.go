package class

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/report"
)

// Adjustment stands for a question in the row that changes a student's whole mark.
const Adjustment = "adjustment"

// An amount is a number of marks, or a percentage of all that there are.
type amount struct {
	mark    float64
	percent bool
}

func (a amount) of(most float64) float64 {
	if a.percent {
		return report.Round(a.mark / 100 * most)
	}
	return a.mark
}

func (a amount) text() string {
	if a.percent {
		return report.Number(a.mark) + "%"
	}
	return report.Number(a.mark)
}

// asTyped undoes what word processors and spreadsheets do to a signed number.
var asTyped = strings.NewReplacer("−", "-", "–", "-", "'", "")

func (s syllabus) parseAdjustment(text string) (amount, error) {
	const hint = "give marks, as in -2, or a share of the maximum, as in -10%"
	number, percent := strings.CutSuffix(strings.Join(strings.Fields(asTyped.Replace(text)), ""), "%")
	value, err := sheet.Number(number)
	if err != nil {
		return amount{}, fmt.Errorf("the adjustment %w\n  hint: %s", err, hint)
	}
	most := 0.0
	for _, q := range s.Questions {
		most += q.Marks
	}
	a := amount{report.Round(value), percent}
	if math.Abs(a.of(most)) > report.Round(most) {
		return amount{}, fmt.Errorf("the adjustment %s is more than all %s marks\n  hint: %s", text, report.Number(most), hint)
	}
	return a, nil
}

// checkPenalty settles on the late penalty, which the folder remembers.
func (r *run) checkPenalty() error {
	f := r.folder
	if r.LatePenalty != "" {
		penalty, err := f.parseAdjustment(r.LatePenalty)
		if err != nil {
			return fmt.Errorf("--late-penalty: %w", err)
		}
		penalty.mark = -math.Abs(penalty.mark)
		f.LatePenalty = penalty.text()
		if penalty.mark == 0 {
			f.LatePenalty = ""
		}
	}
	switch {
	case f.LatePenalty == "":
	case r.download.System.LateInGradebook && !slices.ContainsFunc(r.everyone, func(m *Member) bool { return m.Placed }):
		r.notice("The late penalty falls on nobody yet, as only the gradebook says who was late. Give --gradebook.")
	case !slices.ContainsFunc(r.everyone, func(m *Member) bool { return m.Late }):
		r.notice("The late penalty falls on nobody, as the download calls nobody late.")
	default:
		r.notice("Those who are late are adjusted by %s, unless they have an adjustment of their own.", f.LatePenalty)
	}
	return nil
}

// adjustmentOf is the student's own row, even one of 0, or else any penalty for being late.
func (l *ledger) adjustmentOf(m *Member) (change amount, reason string) {
	row := l.manual.marks[manualKey{m.ID, Adjustment}]
	if row.given || !m.Late || l.folder.LatePenalty == "" {
		return row.amount, row.comment
	}
	// It can be too large only if the course has shrunk, and is then none.
	change, _ = l.folder.parseAdjustment(l.folder.LatePenalty)
	return change, cmp.Or(row.comment, "The work was handed in late.")
}

func (l *ledger) adjust(m *Member, final *report.Report) {
	change, reason := l.adjustmentOf(m)
	if change.percent && change.mark != 0 {
		reason = strings.TrimSpace(fmt.Sprintf("%s (%s%% of %s marks)", reason, report.Signed(change.mark), report.Number(final.Most())))
	}
	if change.mark != 0 || reason != "" {
		final.Adjustment = &report.Adjustment{Marks: change.of(final.Most()), Reason: reason}
	}
}

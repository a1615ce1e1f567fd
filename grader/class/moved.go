package class

import (
	"fmt"
	"slices"
	"strings"

	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/report"
)

// A Redone is a question, and how many students were marked on it again.
type Redone struct {
	Question string
	Students int
}

func (r *run) countRedone() {
	for _, q := range r.folder.Questions {
		count := 0
		for _, m := range r.out.Members {
			if slices.Contains(m.redone, q.ID) {
				count++
			}
		}
		if count > 0 {
			r.out.Redone = append(r.out.Redone, Redone{q.ID, count})
		}
	}
}

// moved compares with the last marks.csv, which stands through any interrupted run.
func (r *run) moved() []string {
	last, err := sheet.Read(r.folder.path(MarksFile), func(rows []sheet.Row) int {
		return slices.IndexFunc(rows, func(r sheet.Row) bool { return r.Column("student") == 0 })
	})
	if err != nil {
		return nil
	}
	rows := map[string]sheet.Row{}
	for _, row := range last.Rows {
		rows[row.Cell(0)] = row
	}
	var lines []string
	for _, m := range r.out.Members {
		row, wasThere := rows[sheet.Text(m.ID)]
		if !wasThere {
			continue
		}
		line := r.move(m, func(column string) string { return row.Cell(last.Header.Column(column)) })
		if line != "" {
			lines = append(lines, m.ID+": "+line)
		}
	}
	return lines
}

// move describes the change from a student's earlier row, or is "" if there is none.
func (r *run) move(m *Member, earlier func(column string) string) string {
	before, err := sheet.Number(earlier("score"))
	switch {
	case err != nil && !m.Marked():
		return ""
	case err != nil:
		return "from no mark to " + report.Number(m.Summary.Score)
	case !m.Marked():
		return "from " + report.Number(before) + " to no mark"
	}
	var parts []string
	for i, q := range m.Summary.Marks {
		was, _ := sheet.Number(earlier(q.Question)) // a new question had none
		if !r.folder.Questions[i].Written && was != report.Round(q.Score) {
			parts = append(parts, q.Question+" "+report.Signed(q.Score-was))
		}
	}
	if parts == nil {
		return ""
	}
	now := m.Summary.Score
	return fmt.Sprintf("%s, from %s to %s (%s)", report.Signed(now-before), report.Number(before), report.Number(now), strings.Join(parts, ", "))
}

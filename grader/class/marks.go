package class

import (
	"slices"
	"strconv"
	"strings"

	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/report"
)

var marksHeader = []string{"student", "score", "max_score", "manual_score", "manual_max_score", "awaiting", "name", "late"}

// marksCSV leaves a cell empty where there is no mark yet: that is not a 0.
func (l *ledger) marksCSV() ([]byte, error) {
	header := slices.Clone(marksHeader)
	for _, id := range l.folder.assignments() {
		header = append(header, id+" total", id+" manual total")
	}
	for _, q := range l.folder.Questions {
		header = append(header, q.ID)
	}
	header = append(header, "adjustment", "total")
	rows := [][]string{append(header, "attention")}
	for _, m := range l.out.Members {
		row := m.cells()
		row = append(row, make([]string, len(header)-len(row))...)
		rows = append(rows, append(row, sheet.Text(strings.Join(m.Attention, " "))))
	}
	return sheet.Write(rows)
}

func (m *Member) cells() []string {
	late := ""
	if m.Late {
		late = "late"
	}
	s := m.Summary
	if s == nil {
		return []string{sheet.Text(m.ID), "", "", "", "", "", sheet.Text(m.Name), late}
	}
	ifKnown := func(known bool, mark float64) string {
		if known {
			return report.Number(mark)
		}
		return ""
	}
	row := []string{
		sheet.Text(m.ID), ifKnown(m.Marked(), s.Score), report.Number(s.MaxScore), report.Number(s.ManualScore), report.Number(s.ManualMaxScore),
		strconv.Itoa(len(s.Awaiting())), sheet.Text(m.Name), late,
	}
	for _, a := range s.Assignments {
		row = append(row, ifKnown(m.Marked(), a.Score), report.Number(a.ManualScore))
	}
	for _, q := range s.Marks {
		row = append(row, ifKnown(!q.Awaiting && q.Doubt == "", q.Score))
	}
	adjustment := ""
	if s.Adjustment != nil {
		adjustment = report.Number(s.Adjustment.Marks)
	}
	return append(row, adjustment, ifKnown(m.Marked(), s.Final))
}

// JSON lists each student's totals. A student who has no mark has none.
func (o *Outcome) JSON() ([]byte, error) {
	type row struct {
		Student string `json:"student"`
		Late    bool   `json:"late"`
		*report.Totals
		Adjustment *report.Adjustment `json:"adjustment,omitempty"`
		Total      *float64           `json:"total,omitempty"`
		Attention  []string           `json:"attention,omitempty"`
	}
	rows := make([]row, len(o.Members))
	for i, m := range o.Members {
		rows[i] = row{Student: m.ID, Late: m.Late, Attention: m.Attention}
		if m.Marked() {
			rows[i].Totals = &m.Summary.Totals
			rows[i].Adjustment = m.Summary.Adjustment
			rows[i].Total = &m.Summary.Final
		}
	}
	return report.Marshal(rows)
}

package class

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mcgrade/grader/disk"
	"mcgrade/grader/lms"
	"mcgrade/grader/page"
	"mcgrade/grader/report"
	"mcgrade/grader/sheet"
	"mcgrade/grader/spec"
)

// The files that sum up a class.
const (
	MarksFile = "marks.csv"
	PageFile  = "index.html"
)

func (r *run) writeTotals(out *Outcome) error {
	marks, err := r.marksCSV(out.Members)
	if err != nil {
		return err
	}
	html, err := page.Class(r.marker.Specs.Questions(), out.Members, out.Strays)
	if err != nil {
		return err
	}
	return errors.Join(r.offerManual(), disk.Write(filepath.Join(r.Out, PageFile), html), disk.Write(filepath.Join(r.Out, MarksFile), marks))
}

// marksCSV leaves a cell empty where there is no mark yet: that is not a 0.
func (r *run) marksCSV(members []page.Member) ([]byte, error) {
	header := []string{"student", "score", "max_score", "manual_score", "manual_max_score", "awaiting", "name", "late"}
	for _, a := range r.marker.Specs {
		header = append(header, a.ID+" total", a.ID+" manual total")
	}
	for _, q := range r.marker.Specs.Questions() {
		header = append(header, q.ID)
	}
	rows := [][]string{header}
	for _, m := range members {
		late, sums := "", make([]string, 5)
		if m.Late {
			late = "late"
		}
		var parts []string
		if t := m.Summary; t != nil {
			sums = []string{report.Number(t.Score), report.Number(t.MaxScore), report.Number(t.ManualScore), report.Number(t.ManualMaxScore), fmt.Sprint(len(t.Awaiting()))}
			for _, a := range t.Assignments {
				parts = append(parts, report.Number(a.Score), report.Number(a.ManualScore))
			}
			for _, q := range t.Marks {
				if parts = append(parts, report.Number(q.Score)); q.Awaiting {
					parts[len(parts)-1] = ""
				}
			}
		}
		row := slices.Concat([]string{sheet.Text(m.ID)}, sums, []string{sheet.Text(m.Name), late}, parts)
		rows = append(rows, append(row, make([]string, len(header)-len(row))...))
	}
	return sheet.Write(rows)
}

// A GradebookOutcome says what was written into the gradebook.
type GradebookOutcome struct {
	lms.Filling
	Path, Column string
	Written      []string // the manual questions that count
	Unfinished   []string // students left blank, for want of a mark
}

func (r *run) gradebookCopy(extension string) string {
	return filepath.Join(r.Out, "gradebook"+extension)
}

func (r *run) openGradebook() (*lms.Gradebook, error) {
	if r.Gradebook == "" {
		return nil, nil
	}
	export, err := os.Stat(r.Gradebook)
	if err != nil {
		return nil, err
	}
	for _, extension := range []string{".csv", ".xls"} {
		if ours, err := os.Stat(r.gradebookCopy(extension)); err == nil && os.SameFile(export, ours) {
			return nil, fmt.Errorf("%s is where the filled copy goes\n  hint: keep your export outside %s", r.Gradebook, r.Out)
		}
	}
	g, err := lms.OpenGradebook(r.Gradebook, r.Column)
	if err != nil {
		return nil, err
	}
	return g, g.Accepts(r.download)
}

// fill scales each total to the gradebook's column. A manual question counts
// once anyone has a mark for it, and then a student who has none is left blank.
func (r *run) fill(g *lms.Gradebook, members []page.Member) (*GradebookOutcome, error) {
	out := &GradebookOutcome{Path: r.gradebookCopy(".csv"), Column: g.Column}
	if strings.EqualFold(filepath.Ext(r.Gradebook), ".xls") {
		out.Path = r.gradebookCopy(".xls")
	}
	counted := map[string]bool{}
	for key, mark := range r.manual.marks {
		counted[key.question] = counted[key.question] || mark.given
	}
	most := 0.0
	for _, q := range r.marker.Specs.Questions() {
		if q.Kind != spec.Manual {
			most += q.Marks
		} else if counted[q.ID] {
			most, out.Written = most+q.Marks, append(out.Written, q.ID)
		}
	}
	shares := map[string]float64{}
	for _, m := range members {
		if m.Summary == nil || slices.ContainsFunc(m.Summary.Awaiting(), func(id string) bool { return counted[id] }) {
			out.Unfinished = append(out.Unfinished, m.ID)
		} else if most > 0 {
			shares[m.ID] = (m.Summary.Score + m.Summary.ManualScore) / most
		}
	}
	data, filling, err := g.Fill(r.download, shares)
	if err != nil {
		return nil, err
	}
	out.Filling = filling
	return out, disk.Write(out.Path, data)
}

// JSON lists each student's totals. A student who was not marked has none.
func (o *Outcome) JSON() ([]byte, error) {
	type row struct {
		Student string `json:"student"`
		Late    bool   `json:"late"`
		*report.Totals
	}
	rows := make([]row, len(o.Members))
	for i, m := range o.Members {
		if rows[i] = (row{Student: m.ID, Late: m.Late}); m.Summary != nil {
			rows[i].Totals = &m.Summary.Totals
		}
	}
	return report.Marshal(rows)
}

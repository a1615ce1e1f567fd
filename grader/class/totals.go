package class

import (
	"os"
	"slices"
	"strconv"
	"strings"

	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/report"
	"mcgrade/grader/report/html"
)

// writeTotals replaces the last run's totals only now that it has new ones.
func (r *run) writeTotals() error {
	f, out := r.folder, r.out
	filled, err := r.fillGradebook()
	if err != nil {
		return err
	}
	out.Attention = r.attention()
	out.Marks, err = r.marksCSV()
	if err != nil {
		return err
	}
	if r.Shard.N > 0 && f.Whole {
		r.notice("%s and %s are still those of the whole class. Run this without --shard to bring them up to date.", MarksFile, PageFile)
		return nil
	}
	text, err := html.Class(r.overview())
	if err != nil {
		return err
	}
	if err := r.removeStaleGradebooks(filled != nil); err != nil {
		return err
	}
	f.Whole = r.Shard.N == 0
	if err := f.write(MarksFile, out.Marks); err != nil {
		return err
	}
	if err := f.write(PageFile, text); err != nil {
		return err
	}
	if filled != nil {
		if err := f.write(r.gradebookCopy(), filled); err != nil {
			return err
		}
	}
	return r.offerManual()
}

// removeStaleGradebooks keeps a copy that we filled from being imported once its marks are out of date.
func (r *run) removeStaleGradebooks(filled bool) error {
	f := r.folder
	if slices.Contains(f.Files[MarksFile], digest(r.out.Marks)) {
		return nil
	}
	for _, name := range []string{gradebookFile(".csv"), gradebookFile(".xls")} {
		switch {
		case filled && name == r.gradebookCopy():
		case slices.Contains(f.Inherited, name):
			r.notice("%s is from an earlier run, and its marks may be out of date.", f.path(name))
		case f.wrote(name):
			if err := os.Remove(f.path(name)); err != nil {
				return err
			}
			delete(f.Files, name)
			r.notice("%s was out of date, and is removed. Give --gradebook for a new one.", f.path(name))
		}
	}
	return nil
}

// attention lists all that a person should look at.
func (r *run) attention() []html.Concern {
	var list []html.Concern
	for _, m := range r.out.Members {
		for _, why := range m.Attention {
			list = append(list, html.Concern{Who: m.ID, Why: why})
		}
	}
	hasRows := map[string]bool{}
	for key := range r.manual.marks {
		hasRows[key.student] = true
	}
	for _, e := range r.folder.Students {
		if e.member == nil && hasRows[e.Folder] {
			list = append(list, html.Concern{Who: e.Folder, Why: "No longer in the download, so their manual marks are kept but not counted."})
		}
	}
	for _, name := range r.download.Strays {
		why := "This belongs to nobody, and was not marked."
		if strings.HasPrefix(name, ".") {
			why = "This begins with a dot, and was not marked. Rename it if it is a student's."
		}
		list = append(list, html.Concern{Who: name, Why: why})
	}
	return list
}

func (r *run) overview() html.Overview {
	o := html.Overview{Attention: r.out.Attention, Seed: r.out.Seed}
	for _, q := range r.marker.Specs.Questions() {
		o.Questions = append(o.Questions, html.Question{ID: q.ID, Title: q.Title, Notes: q.Notes, Marks: q.Marks})
	}
	for _, m := range r.out.Members {
		line := html.Member{ID: m.ID, Name: m.Name, Late: m.Late, HasReport: m.hasReport}
		if m.Marked() {
			line.Summary = m.Summary
		}
		o.Members = append(o.Members, line)
	}
	return o
}

var marksHeader = []string{"student", "score", "max_score", "manual_score", "manual_max_score", "awaiting", "name", "late"}

// marksCSV leaves a cell empty where there is no mark yet: that is not a 0.
func (r *run) marksCSV() ([]byte, error) {
	header := slices.Clone(marksHeader)
	for _, a := range r.marker.Specs {
		header = append(header, a.ID+" total", a.ID+" manual total")
	}
	for _, q := range r.marker.Specs.Questions() {
		header = append(header, q.ID)
	}
	rows := [][]string{append(header, "attention")}
	for _, m := range r.out.Members {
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
	return row
}

// JSON lists each student's totals. A student who has no mark has none.
func (o *Outcome) JSON() ([]byte, error) {
	type row struct {
		Student string `json:"student"`
		Late    bool   `json:"late"`
		*report.Totals
		Attention []string `json:"attention,omitempty"`
	}
	rows := make([]row, len(o.Members))
	for i, m := range o.Members {
		rows[i] = row{Student: m.ID, Late: m.Late, Attention: m.Attention}
		if m.Marked() {
			rows[i].Totals = &m.Summary.Totals
		}
	}
	return report.Marshal(rows)
}

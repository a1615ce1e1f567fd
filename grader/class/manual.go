package class

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/question"
	"mcgrade/grader/report"
)

// A manualMark is one filled row of the lecturer's sheet.
type manualMark struct {
	row     int
	given   bool // a comment may come without a mark
	mark    float64
	comment string
}

func (m manualMark) String() string { return fmt.Sprintf("%t %v %q", m.given, m.mark, m.comment) }

type manualKey struct{ student, question string }

type manualMarks struct {
	path  string
	marks map[manualKey]manualMark
}

func isManualHeader(rows []sheet.Row) bool {
	return rows[0].Column("student") >= 0 && rows[0].Column("question") >= 0 && rows[0].Column("mark") >= 0
}

func (r *run) readManual() error {
	own := r.folder.path(manualFile)
	r.manual = &manualMarks{path: own, marks: map[manualKey]manualMark{}}
	if r.Manual != "" {
		r.manual.path = r.Manual
	} else if r.folder.Manual != "" {
		r.manual.path = r.folder.path(r.folder.Manual)
	}
	path := r.manual.path
	r.out.Manual = path
	if relative(r.Out, path) != manualFile && disk.Exists(own) && !r.folder.wrote(manualFile) {
		r.notice("The manual marks are from %s. Any in %s were not read.", path, own)
	}
	s, err := sheet.Read(path, isManualHeader)
	switch {
	case errors.Is(err, fs.ErrNotExist) && relative(r.Out, path) == manualFile:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("there is no sheet of manual marks at %s\n  hint: give --manual the sheet as it is now called, or %s for a blank one", path, own)
	case errors.Is(err, sheet.ErrNoHeader):
		return fmt.Errorf("%w\n  hint: it needs the columns student, question and mark, and may have comment", err)
	case err != nil:
		return err
	}
	reader := newManualReader(s, r.folder.Students, r.marker.Course)
	r.manual.marks, err = reader.readAll()
	if err != nil {
		return err
	}
	elsewhere := reader.drafted
	for key := range r.manual.marks {
		if !slices.ContainsFunc(r.marker.Specs.Questions(), func(q *question.Question) bool { return q.ID == key.question }) {
			elsewhere++
		}
	}
	if elsewhere > 0 {
		r.notice("Rows of %s that are for questions outside this marking, and do not count: %d.", path, elsewhere)
	}
	return nil
}

// offerManual writes the blank sheet, unless there is one that anybody has
// touched. A shard writes none, as merging would put it over a filled one.
func (r *run) offerManual() error {
	// The lecturer may have been typing while we marked, so look only now.
	if r.folder.Manual != "" || r.Shard.N > 0 || r.folder.mayWrite(manualFile) != nil {
		return nil
	}
	rows := [][]string{{"student", "question", "out_of", "mark", "comment"}}
	for _, m := range r.everyone {
		for _, q := range r.marker.Specs.Questions() {
			if q.Written() {
				rows = append(rows, []string{sheet.Text(m.ID), q.ID, report.Number(q.Marks), "", ""})
			}
		}
	}
	blank, err := sheet.Write(rows)
	if err != nil {
		return err
	}
	// Accents may be typed into it.
	return r.folder.write(manualFile, []byte(sheet.ByteOrderMark+strings.TrimPrefix(string(blank), sheet.ByteOrderMark)))
}

// apply returns a copy of the report with the student's manual marks in it. A
// mark for a question in doubt settles all that are in doubt for the same reason.
func (m *manualMarks) apply(student string, automatic *report.Report) *report.Report {
	r := *automatic
	r.Questions = slices.Clone(r.Questions)
	r.Assignments = slices.Clone(r.Assignments)
	settled := map[string]bool{}
	for i := range r.Questions {
		q := &r.Questions[i]
		row := m.marks[manualKey{student, q.ID}]
		q.Comment = row.comment
		if !row.given {
			continue
		}
		if q.Status != report.Manual {
			q.AutomaticScore = new(q.Score)
			q.Award(row.mark / q.MaxScore)
		}
		q.Score = row.mark
		q.Awaiting = false
		settled[q.Doubt] = true
	}
	for i, q := range r.Questions {
		if settled[q.Doubt] {
			r.Questions[i].Doubt = ""
		}
	}
	r.Total()
	return &r
}

// summary changes whenever the student's manual marks do.
func (m *manualMarks) summary(student string, r *report.Report) string {
	var b strings.Builder
	for _, q := range r.Questions {
		fmt.Fprintln(&b, m.marks[manualKey{student, q.ID}])
	}
	return b.String()
}

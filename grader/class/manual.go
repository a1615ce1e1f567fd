package class

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"mcgrade/grader/disk"
	"mcgrade/grader/report"
	"mcgrade/grader/sheet"
	"mcgrade/grader/spec"
	"mcgrade/grader/spell"
)

var manualHeader = []string{"student", "question", "out_of", "mark", "comment"}

// A manualMark is one filled row of the lecturer's sheet.
type manualMark struct {
	row     int
	given   bool // a comment may come without a mark
	mark    float64
	comment string
}

type manualKey struct{ student, question string }

type manualMarks struct {
	path  string
	marks map[manualKey]manualMark
}

func (r *run) readManual() (*manualMarks, error) {
	m := &manualMarks{path: cmp.Or(r.Manual, filepath.Join(r.Out, "manual.csv")), marks: map[manualKey]manualMark{}}
	s, err := sheet.Read(m.path, func(rows []sheet.Row) bool {
		return rows[0].Column("student") >= 0 && rows[0].Column("question") >= 0 && rows[0].Column("mark") >= 0
	})
	switch {
	case errors.Is(err, fs.ErrNotExist) && r.Manual == "":
		return m, nil
	case errors.Is(err, sheet.ErrNoHeader):
		return nil, fmt.Errorf("%w\n  hint: it needs the columns student, question and mark, and may have comment", err)
	case err != nil:
		return nil, err
	}
	reader := manualReader{Sheet: s, questions: r.marker.Course.Specs.Questions()}
	for _, student := range r.download.Students {
		reader.students = append(reader.students, student.ID)
	}
	var problems []error
	for _, row := range s.Rows {
		key, mark, err := reader.read(row)
		if earlier, twice := m.marks[key]; err == nil && twice {
			err = fmt.Errorf("%s already has %s in row %d\n  hint: keep one of the rows", key.student, key.question, earlier.row)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: row %d: %w", m.path, row.Number, err))
		} else if mark.row > 0 {
			m.marks[key] = mark
		}
	}
	return m, errors.Join(problems...)
}

type manualReader struct {
	*sheet.Sheet
	students  []string
	questions []*spec.Question
}

// read returns the zero mark for a row that has not been filled in.
func (r manualReader) read(row sheet.Row) (manualKey, manualMark, error) {
	cell := func(names ...string) string { return row.Cell(r.Header.Column(names...)) }
	fail := func(hint, format string, args ...any) (manualKey, manualMark, error) {
		return manualKey{}, manualMark{}, fmt.Errorf("%s\n  hint: %s", fmt.Sprintf(format, args...), hint)
	}
	for i := range row.Len() {
		switch {
		case !utf8.ValidString(row.Cell(i)):
			return fail(`save the sheet as "CSV UTF-8"`, "the text is not UTF-8")
		case row.Cell(i) != "" && r.Header.Cell(i) == "":
			return fail("put quotes round a comment or a mark that holds a comma", "%q is under no heading", row.Cell(i))
		}
	}
	m := manualMark{row: row.Number, given: cell("mark") != "", comment: strings.Join(strings.Fields(cell("comment", "comments")), " ")}
	if !m.given && m.comment == "" {
		return manualKey{}, manualMark{}, nil
	}
	name := norm.NFC.String(cell("student"))
	student := slices.IndexFunc(r.students, func(id string) bool { return strings.EqualFold(id, name) || strings.EqualFold(sheet.Text(id), name) })
	if student < 0 {
		hint := "use the name of the student's folder of reports"
		if near := spell.Nearest(name, r.students); near != "" {
			hint = fmt.Sprintf("did you mean %q?", near)
		}
		return fail(hint, "there is no student %q in this class", name)
	}
	var ids []string
	question := slices.IndexFunc(r.questions, func(q *spec.Question) bool {
		ids = append(ids, q.ID)
		return strings.EqualFold(q.ID, cell("question"))
	})
	if question < 0 {
		return fail(spell.Advice(cell("question"), ids), "there is no question %q", cell("question"))
	}
	q := r.questions[question]
	if m.given {
		var err error
		hint := "give a mark from 0 to " + report.Number(q.Marks)
		if m.mark, err = sheet.Number(cell("mark")); err != nil {
			return fail(hint, "the mark %v", err)
		}
		if m.mark < 0 || m.mark > q.Marks {
			return fail(hint, "the mark %s is out of range for %s", cell("mark"), q.ID)
		}
		if _, err := sheet.Number(m.comment); err == nil && r.Header.Column("comment", "comments") == r.Header.Column("mark")+1 && !strings.ContainsAny(cell("mark"), ".,") {
			return fail("write the mark with a decimal point, and the comment in words", "the mark %s with the comment %s looks like one number split at its comma", cell("mark"), m.comment)
		}
	}
	return manualKey{r.students[student], q.ID}, m, nil
}

// apply returns a copy of the report with the student's manual marks in it, and
// a string that changes whenever they do.
func (m *manualMarks) apply(student string, automatic *report.Report) (*report.Report, string) {
	r := *automatic
	r.Questions, r.Assignments = slices.Clone(r.Questions), slices.Clone(r.Assignments)
	var applied strings.Builder
	for i := range r.Questions {
		q := &r.Questions[i]
		mark, ok := m.marks[manualKey{student, q.ID}]
		if !ok {
			continue
		}
		fmt.Fprintf(&applied, "%s %t %v %q\n", q.ID, mark.given, mark.mark, mark.comment)
		if q.Comment = mark.comment; !mark.given {
			continue
		}
		if q.Status != report.Manual {
			q.AutomaticScore = new(q.Score)
			q.Award(mark.mark / q.MaxScore)
		}
		q.Score, q.Awaiting = mark.mark, false
	}
	r.Total()
	return &r, applied.String()
}

// offerManual writes the blank sheet, unless there is one that anybody has touched.
func (r *run) offerManual() error {
	rows := [][]string{manualHeader}
	for _, s := range r.download.Students {
		for _, q := range r.marker.Course.Specs.Questions() {
			if q.Kind == spec.Manual {
				rows = append(rows, []string{sheet.Text(s.ID), q.ID, report.Number(q.Marks), "", ""})
			}
		}
	}
	blank, err := sheet.Write(rows)
	if err != nil {
		return err
	}
	// The lecturer may have been typing while we marked, so look again now.
	if current, err := os.ReadFile(r.manual.path); !errors.Is(err, fs.ErrNotExist) && (!untouched(current) || bytes.Equal(current, withMark(blank))) {
		return err
	}
	return disk.Write(r.manual.path, withMark(blank))
}

// byteOrderMark makes Excel read accented names as UTF-8, and save them so.
const byteOrderMark = "\ufeff"

func withMark(csv []byte) []byte { return append([]byte(byteOrderMark), csv...) }

// untouched reports whether a sheet is still just as some run wrote it.
func untouched(data []byte) bool {
	rows, ok := strings.CutPrefix(string(data), byteOrderMark+strings.Join(manualHeader, ",")+"\n")
	for row := range strings.Lines(rows) {
		ok = ok && strings.HasSuffix(row, ",,\n") && strings.Count(row[strings.LastIndex(row, `"`)+1:], ",") == len(manualHeader)-1
	}
	return ok
}

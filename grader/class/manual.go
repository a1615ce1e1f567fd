package class

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"mcgrade/grader/report"
	"mcgrade/grader/sheet"
	"mcgrade/grader/spec"
	"mcgrade/grader/spell"
)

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
	for i := range s.Header.Len() {
		if name := s.Header.Cell(i); name != "" && s.Header.Column(name) >= 0 && s.Header.Column(name) < i {
			return nil, fmt.Errorf("%s: row %d: there are two columns called %q\n  hint: rename one", m.path, s.Header.Number, name)
		}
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
	var err error
	if m.given {
		m.mark, err = r.mark(row, q)
	}
	return manualKey{r.students[student], q.ID}, m, err
}

func (r manualReader) mark(row sheet.Row, q *spec.Question) (float64, error) {
	column, most := r.Header.Column("mark"), report.Number(q.Marks)
	text, next := row.Cell(column), row.Cell(column+1)
	mark, err := sheet.Number(text)
	_, nextErr := sheet.Number(next)
	outOf, outOfErr := sheet.Number(row.Cell(r.Header.Column("out_of")))
	switch {
	case err != nil:
		return 0, fmt.Errorf("the mark %w\n  hint: give a mark from 0 to %s", err, most)
	case mark < 0 || mark > q.Marks:
		return 0, fmt.Errorf("the mark %s is out of range for %s\n  hint: give a mark from 0 to %s", text, q.ID, most)
	case outOfErr == nil && report.Number(outOf) != most:
		return 0, fmt.Errorf("the mark is out of %v, but %s is out of %s\n  hint: rescale the mark, and correct out_of", outOf, q.ID, most)
	case nextErr == nil && r.Header.Column("comment", "comments") == column+1 && !strings.ContainsAny(text, ".,"):
		return 0, fmt.Errorf("the mark %s with the comment %s looks like one number split at its comma\n  hint: write the mark with a decimal point", text, next)
	}
	return report.Round(mark), nil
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

package class

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/internal/spell"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

// A manualReader reads the rows of a sheet of manual marks.
type manualReader struct {
	sheet     *sheet.Sheet
	record    *record
	spelt     map[string]bool // the students' names as the sheet has them, in any row
	found     map[string]string
	elsewhere int
}

func newManualReader(s *sheet.Sheet, marking *record) *manualReader {
	r := &manualReader{sheet: s, record: marking, spelt: map[string]bool{}, found: map[string]string{}}
	for _, row := range s.Rows {
		r.spelt[r.cell(row, "student")] = true
	}
	return r
}

func (r *manualReader) cell(row sheet.Row, names ...string) string {
	return row.Cell(r.sheet.Header.Column(names...))
}

func (r *manualReader) readAll() (*manualMarks, error) {
	const mostShown = 8
	header := r.sheet.Header
	for i := range header.Len() {
		if name := header.Cell(i); name != "" && header.Column(name) >= 0 && header.Column(name) < i {
			return nil, fmt.Errorf("%s: row %d: there are two columns called %q\n  hint: rename one", r.sheet.Path, header.Number, name)
		}
	}
	marks := map[manualKey]manualMark{}
	var problems []error
	for _, row := range r.sheet.Rows {
		key, m, err := r.read(row)
		if earlier, twice := marks[key]; err == nil && twice {
			err = fmt.Errorf("%s already has %s in row %d\n  hint: keep one of the rows", key.student, key.question, earlier.row)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: row %d: %w", r.sheet.Path, row.Number, err))
		} else if key != (manualKey{}) {
			marks[key] = m
		}
	}
	if more := len(problems) - mostShown; more > 0 {
		problems = append(problems[:mostShown], fmt.Errorf("and %d more rows; is this the sheet for this class?", more))
	}
	return &manualMarks{path: r.sheet.Path, marks: marks, elsewhere: r.elsewhere}, errors.Join(problems...)
}

// read returns the zero key for a row that has nothing for this course.
func (r *manualReader) read(row sheet.Row) (key manualKey, m manualMark, err error) {
	for i := range row.Len() {
		if row.Cell(i) != "" && r.sheet.Header.Cell(i) == "" {
			return key, m, fmt.Errorf("%q is under no heading\n  hint: put quotes round a comment or a mark that holds a comma", row.Cell(i))
		}
	}
	comment := r.cell(row, "comment", "comments")
	m = manualMark{row: row.Number, given: r.cell(row, "mark") != "", comment: oneLine(sheet.Words(comment))}
	if !m.given && m.comment == "" {
		return key, m, nil
	}
	if !utf8.ValidString(r.cell(row, "student") + comment) {
		return key, m, errors.New("the text is not UTF-8\n  hint: save the sheet as \"CSV UTF-8\"")
	}
	student, err := r.owner(row)
	if err != nil {
		return key, m, err
	}
	q, err := r.question(r.cell(row, "question"))
	if q == nil {
		return key, m, err
	}
	if m.given {
		m.amount, err = r.mark(row, *q)
	}
	return manualKey{student, q.ID}, m, err
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (r *manualReader) owner(row sheet.Row) (folder string, err error) {
	name := r.cell(row, "student")
	if r.found[name] == "" {
		r.found[name], err = r.student(source.Tidy(name))
	}
	return r.found[name], err
}

var scientific = regexp.MustCompile(`^\d[.,]?\d*E\+\d+$`)

// student finds the one folder that a name can mean, among all who have ever been in the class.
func (r *manualReader) student(name string) (string, error) {
	exactly := func(e *enrolment) bool {
		// Beside a student 00429 who is nowhere on the sheet, 429 may be what Excel made of that.
		resaved := sheet.AsResaved(e.Folder) == name && !r.spelt[e.Folder]
		return e.Folder == name || sheet.Text(e.Folder) == name || "'"+e.Folder == name || resaved
	}
	asDownloaded := func(e *enrolment) bool { return e.Label == name }
	inAnyCase := func(e *enrolment) bool {
		spellings := []string{e.Folder, sheet.Text(e.Folder), e.Label, sheet.AsResaved(e.Folder)}
		return slices.ContainsFunc(spellings, func(s string) bool { return strings.EqualFold(s, name) })
	}
	for _, means := range []func(*enrolment) bool{exactly, asDownloaded, inAnyCase} {
		switch ids := r.folders(means); len(ids) {
		case 0:
		case 1:
			return ids[0], nil
		default:
			return "", fmt.Errorf("%q could be %s\n  hint: spell each student as their folder of reports is, with a ' before a number",
				name, strings.Join(ids, " or "))
		}
	}
	hint := "use the name of the student's folder of reports"
	if scientific.MatchString(name) {
		hint = "a spreadsheet has rounded a long id; type it again with a ' before it"
	} else if near := spell.Nearest(name, r.folders(func(*enrolment) bool { return true })); near != "" {
		hint = fmt.Sprintf("did you mean %q?", near)
	}
	return "", fmt.Errorf("there is no student %q in this class\n  hint: %s", name, hint)
}

func (r *manualReader) folders(means func(*enrolment) bool) []string {
	var ids []string
	for _, e := range r.record.Students {
		if means(e) {
			ids = append(ids, e.Folder)
		}
	}
	return ids
}

// question returns nil, and no error, for one of a draft.
func (r *manualReader) question(id string) (*Question, error) {
	known := slices.Concat([]Question{{ID: Adjustment}}, r.record.Questions, r.record.Unselected)
	var ids []string
	for i, q := range known {
		if strings.EqualFold(q.ID, id) {
			if i > len(r.record.Questions) {
				r.elsewhere++
			}
			return &q, nil
		}
		ids = append(ids, q.ID)
	}
	assignment, _, _ := strings.Cut(id, "/")
	if slices.ContainsFunc(r.record.Drafts, func(draft string) bool { return strings.EqualFold(draft, assignment) }) {
		r.elsewhere++
		return nil, nil
	}
	return nil, fmt.Errorf("there is no question %q\n  hint: %s", id, spell.Advice(id, ids))
}

func (r *manualReader) mark(row sheet.Row, q Question) (amount, error) {
	header := r.sheet.Header
	column := header.Column("mark")
	most := report.Number(q.Marks)
	text := row.Cell(column)
	next := row.Cell(column + 1)
	value, err := r.record.parseMark(text, q)
	_, nextErr := sheet.Number(strings.TrimSuffix(next, "%"))
	outOf, outOfErr := sheet.Number(r.cell(row, "out_of"))
	switch {
	case err != nil:
		return value, err
	case q.ID != Adjustment && outOfErr == nil && report.Number(outOf) != most:
		return value, fmt.Errorf("the mark is out of %v, but %s is out of %s\n  hint: rescale the mark, and correct out_of", outOf, q.ID, most)
	case nextErr == nil && header.Column("comment", "comments") == column+1 && !strings.ContainsAny(text, ".,%"):
		return value, fmt.Errorf("the mark %s with the comment %s looks like one number split at its comma\n  hint: write the mark with a decimal point",
			text, next)
	}
	return value, nil
}

func (s syllabus) parseMark(text string, q Question) (amount, error) {
	if q.ID == Adjustment {
		return s.parseAdjustment(text)
	}
	hint := "give a mark from 0 to " + report.Number(q.Marks)
	value, err := sheet.Number(text)
	switch {
	case err != nil:
		return amount{}, fmt.Errorf("the mark %w\n  hint: %s", err, hint)
	case value < 0 || report.Round(value) > report.Round(q.Marks):
		return amount{}, fmt.Errorf("the mark %s is out of range for %s\n  hint: %s", text, q.ID, hint)
	case report.Round(value) == report.Round(q.Marks):
		return amount{mark: q.Marks}, nil // which may be a third
	}
	return amount{mark: report.Round(value)}, nil
}

package class

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"mcgrade/grader/course"
	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/internal/spell"
	"mcgrade/grader/question"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

// A manualReader reads the rows of a sheet of manual marks.
type manualReader struct {
	sheet   *sheet.Sheet
	course  *course.Course
	roll    []*enrolment
	spelt   map[string]bool // the students' names as the sheet has them, in any row
	found   map[string]string
	drafted int // rows for an assignment that is still a draft
}

func newManualReader(s *sheet.Sheet, roll []*enrolment, c *course.Course) *manualReader {
	r := &manualReader{sheet: s, course: c, roll: roll, spelt: map[string]bool{}, found: map[string]string{}}
	for _, row := range s.Rows {
		r.spelt[r.cell(row, "student")] = true
	}
	return r
}

func (r *manualReader) cell(row sheet.Row, names ...string) string {
	return row.Cell(r.sheet.Header.Column(names...))
}

func (r *manualReader) readAll() (map[manualKey]manualMark, error) {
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
	return marks, errors.Join(problems...)
}

// read returns the zero key for a row that has nothing for this course.
func (r *manualReader) read(row sheet.Row) (key manualKey, m manualMark, err error) {
	for i := range row.Len() {
		if row.Cell(i) != "" && r.sheet.Header.Cell(i) == "" {
			return key, m, fmt.Errorf("%q is under no heading\n  hint: put quotes round a comment or a mark that holds a comma", row.Cell(i))
		}
	}
	comment := r.cell(row, "comment", "comments")
	m = manualMark{row: row.Number, given: r.cell(row, "mark") != "", comment: strings.Join(strings.Fields(comment), " ")}
	if !m.given && m.comment == "" {
		return key, m, nil
	}
	name, id := r.cell(row, "student"), r.cell(row, "question")
	if !utf8.ValidString(name + comment) {
		return key, m, errors.New("the text is not UTF-8\n  hint: save the sheet as \"CSV UTF-8\"")
	}
	if r.found[name] == "" {
		r.found[name], err = r.student(source.Tidy(name))
		if err != nil {
			return key, m, err
		}
	}
	q, err := r.question(id)
	if q == nil {
		return key, m, err
	}
	if m.given {
		m.mark, err = r.mark(row, q)
	}
	return manualKey{r.found[name], q.ID}, m, err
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
		return strings.EqualFold(e.Folder, name) || strings.EqualFold(sheet.Text(e.Folder), name) || strings.EqualFold(e.Label, name) || sheet.AsResaved(e.Folder) == name
	}
	for _, means := range []func(*enrolment) bool{exactly, asDownloaded, inAnyCase} {
		switch ids := r.folders(means); len(ids) {
		case 0:
		case 1:
			return ids[0], nil
		default:
			return "", fmt.Errorf("%q could be %s\n  hint: spell each student as their folder of reports is, with a ' before a number", name, strings.Join(ids, " or "))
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
	for _, e := range r.roll {
		if means(e) {
			ids = append(ids, e.Folder)
		}
	}
	return ids
}

// question returns nil, and no error, for one of a draft.
func (r *manualReader) question(id string) (*question.Question, error) {
	var ids []string
	for _, q := range r.course.Specs.Questions() {
		if strings.EqualFold(q.ID, id) {
			return q, nil
		}
		ids = append(ids, q.ID)
	}
	assignment, _, _ := strings.Cut(id, "/")
	if slices.ContainsFunc(r.course.Drafts, func(a *course.Assignment) bool { return strings.EqualFold(a.ID, assignment) }) {
		r.drafted++
		return nil, nil
	}
	return nil, fmt.Errorf("there is no question %q\n  hint: %s", id, spell.Advice(id, ids))
}

func (r *manualReader) mark(row sheet.Row, q *question.Question) (float64, error) {
	header := r.sheet.Header
	column, most := header.Column("mark"), report.Number(q.Marks)
	text, next := row.Cell(column), row.Cell(column+1)
	value, err := sheet.Number(text)
	_, nextErr := sheet.Number(next)
	outOf, outOfErr := sheet.Number(r.cell(row, "out_of"))
	switch {
	case err != nil:
		return 0, fmt.Errorf("the mark %w\n  hint: give a mark from 0 to %s", err, most)
	case value < 0 || value > q.Marks:
		return 0, fmt.Errorf("the mark %s is out of range for %s\n  hint: give a mark from 0 to %s", text, q.ID, most)
	case outOfErr == nil && report.Number(outOf) != most:
		return 0, fmt.Errorf("the mark is out of %v, but %s is out of %s\n  hint: rescale the mark, and correct out_of", outOf, q.ID, most)
	case nextErr == nil && header.Column("comment", "comments") == column+1 && !strings.ContainsAny(text, ".,"):
		return 0, fmt.Errorf("the mark %s with the comment %s looks like one number split at its comma\n  hint: write the mark with a decimal point", text, next)
	}
	return report.Round(value), nil
}

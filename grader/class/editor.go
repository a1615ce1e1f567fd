package class

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gofrs/flock"

	"mcgrade/grader/internal/disk"
	"mcgrade/grader/internal/sheet"
	"mcgrade/grader/report"
)

// lockManual keeps two graders from changing the manual sheet at once.
func (f *folder) lockManual() (unlock func(), err error) {
	lock := flock.New(f.path(".manual.lock"))
	return func() { _ = lock.Unlock() }, lock.Lock()
}

// An editor changes some rows of the manual sheet, and leaves the rest as the lecturer saved it.
type editor struct {
	*manualReader
	rows    map[manualKey][]sheet.Row
	comment int // the column
	width   int
}

func (f *folder) editManual() (*editor, error) {
	s, err := f.openManual(f.manualPath())
	if err != nil {
		return nil, err
	}
	e := &editor{manualReader: newManualReader(s, &f.record), rows: map[manualKey][]sheet.Row{}, width: s.Header.Len()}
	e.comment = s.Header.Column("comment", "comments")
	for _, row := range s.Rows {
		// A row that cannot be read is nobody's, and is left alone.
		student, _ := e.owner(row)
		key := manualKey{student, strings.ToLower(e.cell(row, "question"))}
		e.rows[key] = append(e.rows[key], row)
	}
	return e, nil
}

func (e *editor) rowsFor(student string, q Question) []sheet.Row {
	return e.rows[manualKey{student, strings.ToLower(q.ID)}]
}

func (e *editor) blankRow(student string, q Question) []string {
	header := e.sheet.Header
	cells := make([]string, e.width)
	cells[header.Column("student")] = sheet.Text(student)
	cells[header.Column("question")] = q.ID
	if column := header.Column("out_of"); column >= 0 && q.ID != Adjustment {
		cells[column] = e.sheet.Decimal(report.Number(q.Marks))
	}
	return cells
}

// set fills in the row that has the student's mark, or else an empty one, or else a new one.
func (e *editor) set(student string, q Question, entry Entry) {
	header := e.sheet.Header
	if e.comment < 0 {
		e.comment = e.width
		e.width++
		e.sheet.Replace(header, append(header.Cells(0), "comment"))
	}
	fill := func(cells []string) []string {
		cells[header.Column("mark")] = e.sheet.Decimal(entry.Mark)
		cells[e.comment] = sheet.Text(entry.Comment)
		return cells
	}
	rows := e.rowsFor(student, q)
	if rows == nil {
		e.sheet.Append(fill(e.blankRow(student, q)))
		return
	}
	filled := slices.IndexFunc(rows, func(r sheet.Row) bool { return e.cell(r, "mark")+r.Cell(e.comment) != "" })
	row := rows[max(filled, 0)]
	e.sheet.Replace(row, fill(row.Cells(e.width)))
}

// result is the changed sheet. It is an error if that could not be read back.
func (e *editor) result() ([]byte, error) {
	data, err := e.sheet.Bytes()
	if err != nil {
		return nil, err
	}
	// Without a byte-order mark, Excel would misread the first accent that goes in.
	text := string(data)
	if utf8.ValidString(text) && strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		data = []byte(sheet.ByteOrderMark + strings.TrimPrefix(text, sheet.ByteOrderMark))
	}
	s, err := sheet.Parse(e.sheet.Path, data, findManualHeader)
	if err == nil {
		_, err = newManualReader(s, e.record).readAll()
	}
	return data, err
}

func (e *editor) write(data []byte) error {
	if err := disk.Rewrite(e.sheet.Path, data); err != nil {
		return fmt.Errorf("%w\n  hint: if a spreadsheet has it open, close it there and try again", err)
	}
	return nil
}

package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcgrade/grader/internal/spell"
)

// A Table is the numbers in some columns of a file of data.
type Table struct {
	// Names has one for each column, or is nil if there is no header.
	Names []string
	Rows  [][]float64
}

// Join adds the columns of another table from the same file, unless t has them.
func (t *Table) Join(other Table) {
	t.Rows = slices.Clone(t.Rows)
	for column, name := range other.Names {
		if slices.Contains(t.Names, name) {
			continue
		}
		t.Names = append(slices.Clip(t.Names), name)
		for i, row := range other.Rows {
			t.Rows[i] = append(slices.Clip(t.Rows[i]), row[column])
		}
	}
}

// CSV writes t so that [ReadTable] gives it again.
func (t Table) CSV() ([]byte, error) {
	var rows [][]string
	if t.Names != nil {
		rows = append(rows, t.Names)
	}
	for _, numbers := range t.Rows {
		cells := make([]string, len(numbers))
		for i, x := range numbers {
			cells[i] = strconv.FormatFloat(x, 'g', -1, 64)
		}
		rows = append(rows, cells)
	}
	// An empty corner shows that a header of numbers is not data.
	if slices.ContainsFunc(t.Names, isNumber) {
		for i, cells := range rows {
			rows[i] = slices.Concat([]string{""}, cells)
		}
	}
	return Write(rows)
}

// ReadTable reads the named columns, or all of them but the row names that R
// and pandas write under an empty header.
func ReadTable(path string, raw []byte, names []string) (Table, error) {
	s, err := Parse(path, raw, func(rows []Row) int {
		for i, r := range rows {
			if startsTable(rows[i:], names) {
				return i
			}
			if hasNumber(r) {
				break // only words may be skipped as a title, so that no data is lost
			}
		}
		return -1
	})
	if errors.Is(err, ErrNoHeader) && names != nil {
		return Table{}, fmt.Errorf("%s has no header with %s", path, strings.Join(names, " and "))
	}
	if errors.Is(err, ErrNoHeader) {
		return Table{}, fmt.Errorf("%s is not a table of numbers alone", path)
	}
	if err != nil {
		return Table{}, err
	}
	return s.table(names)
}

// width leaves out the empty cells that a spreadsheet pads a row with.
func (r Row) width() int {
	width := r.Len()
	for r.Cell(width-1) == "" {
		width--
	}
	return width
}

func isNumber(cell string) bool { return decimal.MatchString(strings.TrimSpace(cell)) }

// hasNumber looks between commas too, in case they turn out to be the separator.
func hasNumber(r Row) bool {
	return slices.ContainsFunc(strings.Split(strings.Join(r.cells, ","), ","), isNumber)
}

func (r Row) isHeader() bool { return r.Cell(0) == "" || !hasNumber(r) }

// firstNamed is 1 if the first column holds row names.
func (r Row) firstNamed() int {
	if r.Cell(0) == "" {
		return 1
	}
	return 0
}

func startsTable(rows []Row, names []string) bool {
	first := rows[0]
	allNumbers := func(cells []string) bool {
		return !slices.ContainsFunc(cells, func(cell string) bool { return !isNumber(cell) })
	}
	if names != nil {
		isLonger := func(r Row) bool { return r.width() > first.width() }
		return first.Column(names...) >= 0 && len(rows) > 1 && !slices.ContainsFunc(rows, isLonger)
	}
	if !first.isHeader() {
		return allNumbers(first.cells[:first.width()])
	}
	if first.width() == 1 && strings.Contains(first.Cell(0), ",") {
		return false // so the commas below are not decimal ones
	}
	return len(rows) > 1 && rows[1].width() == first.width() && allNumbers(rows[1].cells[first.firstNamed():first.width()])
}

func (s *Sheet) table(names []string) (Table, error) {
	var t Table
	var columns []int
	for _, name := range names {
		column := s.Header.Column(name)
		if column < 0 {
			return t, fmt.Errorf("%s has no column %q: %s", s.Path, name, spell.Advice(name, s.Header.cells))
		}
		columns = append(columns, column)
	}
	for column := s.Header.firstNamed(); names == nil && column < s.Header.width(); column++ {
		columns = append(columns, column)
	}
	rows := s.Rows
	if names == nil && !s.Header.isHeader() {
		rows = slices.Concat([]Row{s.Header}, rows)
	} else {
		for _, column := range columns {
			t.Names = append(t.Names, s.Header.Cell(column))
		}
	}
	for _, r := range rows {
		numbers, err := s.numbers(r, columns)
		if err != nil {
			return t, fmt.Errorf("%s, row %d: %w", s.Path, r.Number, err)
		}
		t.Rows = append(t.Rows, numbers)
	}
	return t, nil
}

func (s *Sheet) numbers(r Row, columns []int) (numbers []float64, err error) {
	if r.width() > s.Header.width() {
		return nil, errors.New("it has more cells than the first row")
	}
	numbers = make([]float64, len(columns))
	for i, column := range columns {
		cell := r.Cell(column)
		if s.separator == ';' {
			cell = strings.Replace(cell, ",", ".", 1) // which is why it has semicolons
		}
		numbers[i], err = Number(cell)
		if err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

package lms

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcgrade/grader/sheet"
)

// A Gradebook is a lecturer's own export, with the column that is to be filled.
type Gradebook struct {
	System System
	Column string

	sheet  *sheet.Sheet
	column int
	rows   []gradeRow
	comma  bool // decimals are written with one
}

// A gradeRow is one student's row.
type gradeRow struct {
	sheet.Row
	name   string
	key    string   // as the system's own downloads give it
	logins []string // what a folder named by hand might be called
	most   float64
}

var (
	canvasColumn     = regexp.MustCompile(`^(.*) \((\d+)\)$`)
	blackboardColumn = regexp.MustCompile(`(?i)^(.*?)\s*\[[^:\]]*:\s*(?:up to )?([\d.,]+)[^\]]*\]\s*\|(\d+)$`)
	participant      = regexp.MustCompile(`^\D+?(\d+)$`)
	pointsRow        = regexp.MustCompile(`(?i)^points\s+possible$`)
	twoDecimals      = regexp.MustCompile(`^\d+[.,]\d\d$`)
)

// OpenGradebook reads an export. Column names the column to fill, by its header
// or its title, and may be empty if there is only one that it could be.
func OpenGradebook(path, column string) (*Gradebook, error) {
	g := &Gradebook{}
	var err error
	g.sheet, err = sheet.Read(path, func(rows []sheet.Row) bool {
		g.System = gradebookSystem(rows)
		return g.System != ""
	})
	if errors.Is(err, sheet.ErrNoHeader) {
		return nil, fmt.Errorf("%s is not a Canvas, Moodle or Blackboard gradebook\n  hint: export it again as CSV, with the assignment's column, and keep its header row", path)
	}
	if err != nil {
		return nil, err
	}
	open := map[System]func(string) error{Canvas: g.openCanvas, Moodle: g.openMoodle, Blackboard: g.openBlackboard}[g.System]
	if err := open(column); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	g.Column = g.sheet.Header.Cell(g.column)
	return g, nil
}

// gradebookSystem goes by shape where it can, since headers are in the user's language.
func gradebookSystem(rows []sheet.Row) System {
	header := rows[0]
	switch {
	case header.Len() < 2:
	case len(header.Columns(blackboardColumn.MatchString)) > 0 || header.Column("Username") >= 0 && header.Column("Last Name") >= 0:
		return Blackboard
	case header.Column("ID") >= 0 && (header.Column("SIS Login ID", "Section") >= 0 || len(header.Columns(canvasColumn.MatchString)) > 0):
		return Canvas
	case header.Column("Identifier") >= 0:
		return Moodle
	case len(rows) > 1 && header.Len() > 4 && header.Cell(1) != "" && !participant.MatchString(header.Cell(0)) &&
		participant.MatchString(rows[1].Cell(0)) && len(rows[1].Columns(twoDecimals.MatchString)) > 0:
		return Moodle
	}
	return ""
}

// choose settles on the column to fill. Title strips a header of its ids.
func (g *Gradebook) choose(wanted string, candidates []int, title func(string) string) error {
	header := g.sheet.Header
	var all []string
	matches := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool {
		all = append(all, fmt.Sprintf("%q", header.Cell(i)))
		return wanted != "" && !strings.EqualFold(header.Cell(i), wanted) && !strings.EqualFold(title(header.Cell(i)), wanted)
	})
	switch {
	case len(candidates) == 0:
		return errors.New("there is no column for marks\n  hint: create the assignment, then export the gradebook again")
	case len(matches) == 0:
		return fmt.Errorf("there is no column %q\n  hint: give --column one of %s", wanted, strings.Join(all, ", "))
	case len(matches) > 1:
		return fmt.Errorf("it is ambiguous which column to fill\n  hint: give --column one of %s", strings.Join(all, ", "))
	}
	g.column = matches[0]
	return nil
}

func (g *Gradebook) maximum(row sheet.Row, cell string) (float64, error) {
	most, err := sheet.Number(cell)
	if err != nil || most <= 0 {
		return 0, fmt.Errorf("row %d: cannot scale marks to a maximum of %q", row.Number, cell)
	}
	g.comma = g.comma || strings.Contains(cell, ",")
	return most, nil
}

func (g *Gradebook) openCanvas(wanted string) error {
	header := g.sheet.Header
	if err := g.choose(wanted, header.Columns(canvasColumn.MatchString), func(h string) string { return canvasColumn.ReplaceAllString(h, "$1") }); err != nil {
		return err
	}
	id := header.Column("ID")
	// In another language, it is the row with no student and a number in our column.
	points := slices.IndexFunc(g.sheet.Rows, func(r sheet.Row) bool {
		_, err := sheet.Number(r.Cell(g.column))
		return len(r.Columns(pointsRow.MatchString)) > 0 || r.Cell(id) == "" && err == nil
	})
	if points < 0 {
		return errors.New("there is no Points Possible row to scale the marks to\n  hint: export the gradebook again, and keep that row")
	}
	most, err := g.maximum(g.sheet.Rows[points], g.sheet.Rows[points].Cell(g.column))
	for _, r := range g.sheet.Rows {
		if r.Cell(id) != "" {
			logins := []string{r.Cell(id), r.Cell(header.Column("SIS Login ID")), r.Cell(header.Column("SIS User ID"))}
			g.rows = append(g.rows, gradeRow{r, r.Cell(max(header.Column("Student"), 0)), r.Cell(id), logins, most})
		}
	}
	return err
}

func (g *Gradebook) openMoodle(wanted string) error {
	header := g.sheet.Header
	identifier, maximum := max(header.Column("Identifier"), 0), header.Column("Maximum grade")
	rows := slices.DeleteFunc(slices.Clone(g.sheet.Rows), func(r sheet.Row) bool { return !participant.MatchString(r.Cell(identifier)) })
	if g.column = header.Column("Grade"); g.column < 0 || maximum < 0 {
		// In any language, the grade comes just before the maximum, which is the
		// last column to hold one number in every row.
		for maximum = header.Len() - 1; maximum > 0; maximum-- {
			if len(rows) > 0 && twoDecimals.MatchString(rows[0].Cell(maximum)) && !slices.ContainsFunc(rows, func(r sheet.Row) bool { return r.Cell(maximum) != rows[0].Cell(maximum) }) {
				break
			}
		}
		if g.column = maximum - 1; g.column < 1 || header.Column("Identifier") >= 0 {
			return errors.New("there are no Grade and Maximum grade columns\n  hint: download the assignment's grading worksheet; a grade on a scale cannot be filled")
		}
	}
	if err := g.choose(wanted, []int{g.column}, strings.TrimSpace); err != nil {
		return err
	}
	for _, r := range rows {
		most, err := g.maximum(r, r.Cell(maximum))
		if err != nil {
			return err
		}
		key, name := participant.ReplaceAllString(r.Cell(identifier), "$1"), header.Column("Full name")
		if name < 0 {
			name = identifier + 1
		}
		logins := []string{key, r.Cell(header.Column("Username")), r.Cell(header.Column("ID number")), r.Cell(header.Column("Email address"))}
		g.rows = append(g.rows, gradeRow{r, r.Cell(name), key, logins, most})
	}
	return nil
}

func (g *Gradebook) openBlackboard(wanted string) error {
	header := g.sheet.Header
	title := func(h string) string { return blackboardColumn.ReplaceAllString(h, "$1") }
	candidates := header.Columns(func(h string) bool {
		// Blackboard works out its totals itself.
		return blackboardColumn.MatchString(h) && !strings.EqualFold(title(h), "Total") && !strings.EqualFold(title(h), "Weighted Total")
	})
	if err := g.choose(wanted, candidates, title); err != nil {
		return err
	}
	username := header.Column("Username", "Benutzername", "Nom d'utilisateur", "Nombre de usuario", "Gebruikersnaam")
	if username < 0 {
		return errors.New("there is no Username column\n  hint: export the gradebook again with Blackboard set to English")
	}
	most, err := g.maximum(header, blackboardColumn.ReplaceAllString(header.Cell(g.column), "$2"))
	for _, r := range g.sheet.Rows {
		if key := r.Cell(username); key != "" {
			name := strings.TrimSpace(r.Cell(header.Column("First Name")) + " " + r.Cell(header.Column("Last Name")))
			g.rows = append(g.rows, gradeRow{r, name, key, []string{key, r.Cell(header.Column("Student ID"))}, most})
		}
	}
	return err
}

package lms

import (
	"fmt"
	"slices"
	"strings"

	"mcgrade/grader/report"
)

// Accepts says why the download's students cannot be looked up in g, if they cannot.
func (g *Gradebook) Accepts(d *Download) error {
	if d.System != Folders && d.System != g.System {
		return fmt.Errorf("the download is from %s but the gradebook is from %s, so their ids do not match", d.System, g.System)
	}
	return nil
}

// A Filling says how a gradebook and a class met.
type Filling struct {
	Filled       int
	NoSubmission []string // in the gradebook alone
	NotEnrolled  []string // in the download alone
	Ambiguous    []string // more than one row or submission could be theirs
	Excused      []string
}

// Fill writes each student's share of full marks into a copy of the export. A
// student with no share is left as they were. Nobody is matched by name.
func (g *Gradebook) Fill(d *Download, shares map[string]float64) ([]byte, Filling, error) {
	rowsOf := map[string][]int{}
	for i, r := range g.rows {
		keys := []string{r.key}
		if d.System == Folders {
			keys = r.logins
		}
		for _, key := range keys {
			if key = strings.ToLower(key); key != "" && !slices.Contains(rowsOf[key], i) {
				rowsOf[key] = append(rowsOf[key], i)
			}
		}
	}
	claims := make([]int, len(g.rows))
	for _, s := range d.Students {
		for _, i := range rowsOf[strings.ToLower(s.Key)] {
			claims[i]++
		}
	}
	var f Filling
	for _, s := range d.Students {
		share, marked := shares[s.ID]
		switch found := rowsOf[strings.ToLower(s.Key)]; {
		case len(found) == 0:
			f.NotEnrolled = append(f.NotEnrolled, s.ID)
		case len(found) > 1 || claims[found[0]] > 1:
			f.Ambiguous = append(f.Ambiguous, s.ID)
		case g.System == Canvas && strings.EqualFold(g.rows[found[0]].Cell(g.column), "EX"):
			f.Excused = append(f.Excused, s.ID)
		case marked:
			g.set(g.rows[found[0]], share)
			f.Filled++
		}
	}
	for i, r := range g.rows {
		if claims[i] == 0 {
			f.NoSubmission = append(f.NoSubmission, strings.TrimSpace(r.name+" ("+r.key+")"))
		}
	}
	data, err := g.sheet.Bytes()
	return data, f, err
}

func (g *Gradebook) set(r gradeRow, share float64) {
	mark := report.Round(share * r.most)
	if mark > r.most {
		mark -= 0.01 // Moodle silently skips a grade over the maximum
	}
	text := report.Number(mark)
	if g.comma {
		text = strings.Replace(text, ".", ",", 1)
	}
	g.sheet.Set(r.Row, g.column, text)
}

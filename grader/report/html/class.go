package html

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"mcgrade/grader/report"
)

// A Member is one student's line on the class page.
type Member struct {
	ID, Name  string
	Late      bool
	Summary   *report.Summary // nil if the student has no mark
	HasReport bool
}

// A Concern is a line of the list of what a person should look at.
type Concern struct{ Who, Why string }

// A Question is one that the class was marked on.
type Question struct {
	ID, Title string
	Notes     string // for the marker
	Marks     float64
}

// An Overview is what the class page shows.
type Overview struct {
	Questions []Question
	Members   []Member
	Attention []Concern
	Seed      uint64
}

// Link is the address of the student's report, from the class page.
func (m Member) Link() string { return "./" + url.PathEscape(m.ID) + "/report.html" }

type classPage struct {
	Members    []Member
	Attention  []Concern
	Seed       uint64
	Marked     int
	Median     float64
	Histogram  drawing
	Questions  []questionRow
	Diagnoses  []diagnosisRow
	Provenance string
}

type questionRow struct {
	Question
	Passed, Awaiting int
	Mean             float64
}

type diagnosisRow struct {
	Question, Kind string
	Students       int
}

// Class is the lecturer's page.
func Class(o Overview) ([]byte, error) {
	p := classPage{Members: o.Members, Attention: o.Attention, Seed: o.Seed}
	var summaries []*report.Summary
	var percents []float64
	for _, m := range o.Members {
		if m.Summary != nil {
			summaries, percents = append(summaries, m.Summary), append(percents, m.Summary.Percent())
			p.Provenance = m.Summary.Provenance
		}
	}
	slices.Sort(percents)
	p.Marked = len(summaries)
	if p.Marked > 0 {
		p.Median = (percents[(p.Marked-1)/2] + percents[p.Marked/2]) / 2
	}
	for i, q := range o.Questions {
		p.Questions = append(p.Questions, rowOf(q, i, summaries))
	}
	p.Diagnoses = commonest(summaries)
	p.Histogram.Figure = histogram(percents)
	var err error
	p.Histogram.SVG, err = svg(p.Histogram.Figure)
	if err != nil {
		return nil, err
	}
	return render("class.tmpl", p)
}

func rowOf(q Question, index int, summaries []*report.Summary) questionRow {
	row := questionRow{Question: q}
	for _, s := range summaries {
		marked := s.Marks[index]
		row.Mean += marked.Score
		if marked.Awaiting {
			row.Awaiting++
		} else if marked.Score == q.Marks {
			row.Passed++
		}
	}
	row.Mean /= float64(max(len(summaries)-row.Awaiting, 1))
	return row
}

func commonest(summaries []*report.Summary) []diagnosisRow {
	const most = 20
	students := map[diagnosisRow]int{}
	for _, s := range summaries {
		for _, m := range s.Marks {
			for _, kind := range m.Faults {
				students[diagnosisRow{Question: m.Question, Kind: kind}]++
			}
		}
	}
	var rows []diagnosisRow
	for row, count := range students {
		row.Students = count
		rows = append(rows, row)
	}
	slices.SortFunc(rows, func(a, b diagnosisRow) int {
		return cmp.Or(b.Students-a.Students, cmp.Compare(a.Question, b.Question), cmp.Compare(a.Kind, b.Kind))
	})
	return rows[:min(len(rows), most)]
}

func histogram(percents []float64) report.Figure {
	bars := report.Series{Role: report.Bars, Width: 9, Y: make([]float64, 10)}
	for band := range 10 {
		bars.X = append(bars.X, float64(10*band+5))
	}
	for _, p := range percents {
		bars.Y[min(int(p/10), 9)]++
	}
	return report.Figure{
		Title: "Automatic marks", XLabel: "percent", YLabel: "students", Series: []report.Series{bars},
		Caption: "Students in each band of ten, from the lowest: " + strings.Trim(fmt.Sprint(bars.Y), "[]"),
	}
}

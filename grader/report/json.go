package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// JSON is report.json.
func (r *Report) JSON() ([]byte, error) { return Marshal(r) }

// Marshal writes JSON that is also safe to print to a terminal or a CI log.
func Marshal[T any](value T) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	var safe bytes.Buffer
	for _, r := range strings.ReplaceAll(string(data), "##[", `##\u005b`) {
		if r == '\n' || unicode.IsGraphic(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	return append(safe.Bytes(), '\n'), err
}

// Gradescope is results.json, for Gradescope's autograder. Written questions
// are left to its own rubric.
func (r *Report) Gradescope() ([]byte, error) {
	type test struct {
		Name       string  `json:"name"`
		Score      float64 `json:"score"`
		MaxScore   float64 `json:"max_score"`
		Status     string  `json:"status"`
		Output     string  `json:"output"`
		Format     string  `json:"output_format"`
		Visibility string  `json:"visibility"`
	}
	tests := []test{}
	for _, q := range r.Questions {
		if q.Status == Manual {
			continue
		}
		t := test{q.ID + ": " + q.Title, q.Score, q.MaxScore, "passed", q.explanation(), "text", "visible"}
		if q.Lost() {
			t.Status = "failed"
		}
		tests = append(tests, t)
	}
	output := []string{r.Headline(), r.Provenance()}
	for _, note := range r.Notes {
		output = append(output, "note: "+Plain(note))
	}
	return Marshal(struct {
		Score  float64 `json:"score"`
		Output string  `json:"output"`
		Format string  `json:"output_format"` // the default would render a student's HTML
		Tests  []test  `json:"tests"`
	}{r.Score, strings.Join(output, "\n"), "text", tests})
}

// explanation is the question's details under its place in the student's code.
func (q Question) explanation() string {
	lines := q.details()
	if q.Lost() && q.File != "" {
		lines = append([]string{"in " + Plain(q.Position.String())}, lines...)
	}
	return strings.Join(lines, "\n")
}

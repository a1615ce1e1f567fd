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

// explanation is the question's details under its place in the student's code.
func (q Question) explanation() string {
	lines := q.details()
	if q.Lost() && q.File != "" {
		lines = append([]string{"in " + Plain(q.Position.String())}, lines...)
	}
	return strings.Join(lines, "\n")
}

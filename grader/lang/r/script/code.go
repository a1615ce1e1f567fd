package script

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"mcgrade/grader/call"
	"mcgrade/grader/lang"
)

// Code describes the statements. A name is taken for the student's own unless it is called, and never assigned.
func Code(statements []*Statement) []lang.Piece {
	assigned := map[string]bool{}
	for _, s := range statements {
		for i := range s.tokens {
			assigned[s.assignedAt(i)] = true
		}
	}
	var pieces []lang.Piece
	for _, s := range statements {
		var shape []string
		for i, t := range s.tokens {
			isOwnName := t.kind == name && (assigned[t.text] || !s.at(i+1).is("("))
			switch {
			case t.kind == end || t.is("{", "}"):
			case t.kind == quoted || isOwnName:
				shape = append(shape, lang.AnyName)
			case t.is("<-"):
				shape = append(shape, "=")
			default:
				shape = append(shape, t.text)
			}
		}
		lines := s.at(len(s.tokens)-1).line - s.Line + 1
		pieces = append(pieces, lang.Piece{Position: s.Position, Lines: lines, Shape: strings.Join(shape, " ")})
	}
	return pieces
}

// Digest changes whenever anything that the answer runs among does. R can reach
// code without naming it, so only other questions' answers are left out.
func (a *Answer) Digest(needed []*Statement, asked []string) string {
	h := sha256.New()
	for i, step := range a.Steps {
		s := step.Statement
		_, _ = fmt.Fprint(h, i < a.CalledAt, step.Script)
		if slices.Contains(needed, s) {
			_, _ = fmt.Fprintf(h, "%v %q", s.Position, s.Text(false))
		} else if !slices.Contains(asked, s.Defines) {
			_, _ = fmt.Fprintf(h, "%q", s.Text(false))
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// Uses are the lines on which the statements have a name.
func Uses(statements []*Statement, wanted string) []call.Position {
	var places []call.Position
	for _, s := range statements {
		for _, t := range s.tokens {
			if t.kind == name && t.text == wanted {
				places = append(places, call.Position{File: s.File, Line: t.line})
			}
		}
	}
	return slices.Compact(places)
}

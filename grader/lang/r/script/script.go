// Package script takes R scripts and notebooks apart into statements, and says
// which of them an answer may need. It reads only tokens, so that a statement
// which does not parse spoils no other, and so that it needs no R.
package script

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"mcgrade/grader/source"
)

// Limits on the shape of a submission's R.
const (
	maxStatements = 5000
	maxBroken     = 100
)

// A Script is all the R of a submission.
type Script struct{ files []*file }

type file struct {
	source.File
	statements []*Statement
}

// Read outlines the files.
func Read(files []source.File) (*Script, error) {
	s := &Script{}
	room := room{statements: maxStatements, broken: maxBroken}
	for _, from := range files {
		f := &file{File: from}
		code, chunks := codeOf(from)
		f.Text = code
		for _, c := range chunks {
			f.read(&lexer{text: code[:c.to], at: c.from, line: c.line}, &room)
		}
		if room.statements < 0 || room.broken < 0 {
			return nil, fmt.Errorf("there are more than %d top-level statements of R, or more than %d with unbalanced brackets",
				maxStatements, maxBroken)
		}
		s.files = append(s.files, f)
	}
	return s, nil
}

type room struct{ statements, broken int }

func (f *file) read(l *lexer, room *room) {
	first := len(f.statements)
	for room.statements >= 0 && room.broken >= 0 {
		tokens, balanced := l.statement()
		if len(tokens) == 0 {
			return
		}
		room.statements--
		if !balanced {
			room.broken--
			tokens = f.recover(l, tokens, first)
		}
		f.statements = append(f.statements, newStatement(f, tokens))
	}
}

// isIndented reports whether a token's line starts with space.
func (f *file) isIndented(t token) bool {
	line := f.Text[strings.LastIndexByte(f.Text[:t.from], '\n')+1:]
	return line[0] == ' ' || line[0] == '\t'
}

var (
	unindented    = regexp.MustCompile(`\n[\pL.]`)
	newDefinition = regexp.MustCompile(`\n[\pL.][\pL\pN._]* *(?:<-|=) *(?:function\b|\\)`)
)

// recover goes by the layout to find all of a statement whose brackets do not
// balance, and leaves the lexer after it. The chunk's statements start at first.
func (f *file) recover(l *lexer, tokens []token, first int) []token {
	if last := tokens[len(tokens)-1]; last.kind == closer && (len(tokens) == 1 || f.isIndented(tokens[0])) {
		// A bracket too many has ended a function early, and left the rest of it outside.
		from := len(f.statements) - 1
		for from > first && f.isIndented(f.statements[from].tokens[0]) {
			from--
		}
		if from >= first && f.statements[from].Defines != "" {
			tokens = slices.Concat(f.statements[from].tokens, tokens)
			f.statements = f.statements[:from]
			return tokens
		}
	}
	start := tokens[0]
	boundary := newDefinition
	second := slices.IndexFunc(tokens, func(t token) bool { return t.line > start.line })
	if second < 0 || f.isIndented(tokens[second]) || len(tokens) < 3 || !tokens[2].is("function") {
		boundary = unindented
	}
	size := len(l.text) - start.from
	if at := boundary.FindStringIndex(l.text[start.from:]); at != nil {
		size = at[0]
	}
	l.at = start.from
	l.line = start.line
	l.skip(size)
	tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.from >= l.at })
	// The last token stands for the rest, so that R is shown all of it.
	tokens[len(tokens)-1].to = l.at
	return tokens
}

// Functions lists the plain definitions of functions.
func (s *Script) Functions() []*Statement {
	var all []*Statement
	for _, f := range s.files {
		for _, st := range f.statements {
			if st.Defines != "" {
				all = append(all, st)
			}
		}
	}
	return all
}

package script

import (
	"regexp"
	"slices"
	"strings"
)

type kind int

const (
	name kind = iota
	keyword
	literal // a number
	quoted
	blank // ___, where something was to be filled in
	operator
	opener
	closer
	end // of a statement
)

// A token's text has no quotes or backticks.
type token struct {
	kind     kind
	text     string
	from, to int // in the file
	line     int
	// depth counts the brackets that it is in. A bracket is outside itself.
	depth int
	// inCall is set if the nearest of them is round or square.
	inCall bool
}

func (t token) is(texts ...string) bool {
	return t.kind != quoted && t.kind != name && slices.Contains(texts, t.text)
}

var (
	space      = regexp.MustCompile(`^(?:[^\S\n]|\p{Zs})+|^#.*`)
	rawOpening = regexp.MustCompile(`^[rR](["'])(-*)([({\[])`)
	patterns   = []struct {
		kind    kind
		pattern *regexp.Regexp
	}{
		{literal, regexp.MustCompile(`^\.?\d(?:[eEpP][+-]|[\w.])*`)},
		{name, regexp.MustCompile(`^[\pL._][\pL\pN._]*`)},
		{opener, regexp.MustCompile(`^[({\[]`)},
		{closer, regexp.MustCompile(`^[)}\]]`)},
		{end, regexp.MustCompile(`^[\n;]`)},
		{operator, regexp.MustCompile(`^(?:<<-|->>|<-|->|[<>=!]=|:::?|\|>|%[^%\n]*%|.)`)},
	}
	keywords = []string{"if", "else", "for", "in", "while", "repeat", "function"}
	partners = map[string]string{"(": ")", "{": "}", "[": "]"}
)

// A lexer reads one statement after another.
type lexer struct {
	text     string
	at, line int
}

func (l *lexer) skip(size int) {
	l.line += strings.Count(l.text[l.at:l.at+size], "\n")
	l.at += size
}

// next reports false at the end of the text.
func (l *lexer) next() (token, bool) {
	for gap := space.FindString(l.text[l.at:]); gap != ""; gap = space.FindString(l.text[l.at:]) {
		l.skip(len(gap))
	}
	if l.at == len(l.text) {
		return token{}, false
	}
	t, size := scan(l.text[l.at:])
	t.from = l.at
	t.line = l.line
	l.skip(size)
	t.to = l.at
	return t, true
}

// scan reads the token that text starts with. A quotation that never closes is an opener.
func scan(text string) (t token, size int) {
	if m := rawOpening.FindStringSubmatch(text); m != nil {
		closing := partners[m[3]] + m[2] + m[1]
		if inside, _, closed := strings.Cut(text[len(m[0]):], closing); closed {
			return token{kind: quoted, text: inside}, len(m[0]) + len(inside) + len(closing)
		}
		return token{kind: opener}, len(text)
	}
	if strings.ContainsRune("\"'`", rune(text[0])) {
		return scanQuoted(text)
	}
	for _, p := range patterns {
		t = token{kind: p.kind, text: p.pattern.FindString(text)}
		if t.text != "" {
			break
		}
	}
	size = len(t.text)
	switch {
	case t.text == `\`:
		t = token{kind: keyword, text: "function"}
	case slices.Contains(keywords, t.text):
		t.kind = keyword
	case size > 1 && strings.Trim(t.text, "_") == "":
		t.kind = blank
	}
	return t, size
}

func scanQuoted(text string) (t token, size int) {
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '`' && text[0] == '`':
			return token{kind: name, text: text[1:i]}, i + 1
		case text[i] == text[0]:
			return token{kind: quoted, text: text[1:i]}, i + 1
		}
	}
	return token{kind: opener}, len(text)
}

// statement reads the next one, with the ends of any statements within it. It
// is not balanced if a bracket is left open, or is closed wrongly.
func (l *lexer) statement() (tokens []token, balanced bool) {
	type bracket struct {
		text     string
		isHeader bool // as in if (...), after which more must come
	}
	var open []bracket
	complete := false
	for {
		t, more := l.next()
		if !more {
			return tokens, len(open) == 0
		}
		if t.kind == closer && (len(open) == 0 || partners[open[len(open)-1].text] != t.text) {
			return append(tokens, t), false
		}
		endsHeader := false
		if t.kind == closer {
			endsHeader = open[len(open)-1].isHeader
			open = open[:len(open)-1]
		}
		t.depth = len(open)
		t.inCall = t.depth > 0 && open[t.depth-1].text != "{"
		switch {
		case t.kind == end && (!complete || t.inCall):
			continue
		case t.kind == end && t.depth == 0:
			return tokens, true
		case t.kind == opener:
			follows := len(tokens) > 0 && tokens[len(tokens)-1].is("if", "for", "while", "function")
			open = append(open, bracket{t.text, follows})
		case t.is("else") && len(tokens) > 0 && tokens[len(tokens)-1].kind == end:
			tokens = tokens[:len(tokens)-1]
		}
		complete = !endsHeader && t.kind != operator && t.kind != keyword && t.kind != opener && t.kind != end
		tokens = append(tokens, t)
	}
}

package script

import (
	"regexp"
	"strings"

	"mcgrade/grader/source"
)

// A chunk is a stretch of code, which no statement runs out of.
type chunk struct{ from, to, line int }

var (
	notebookName = regexp.MustCompile(`(?i)\.[rq]md(\.txt)?$`)
	fence        = regexp.MustCompile("^([\\t >]*)(```+)[ \\t]*(.*?)\\s*$")
	rHeader      = regexp.MustCompile(`^\{+ *(?i:r|webr|webr-r)([ ,].*)?\}$`)
)

// codeOf is a file's text with only its code left, on the same lines. A notebook's
// chunks count even if they are not evaluated, as those with blanks often are not.
func codeOf(f source.File) (code string, chunks []chunk) {
	if !notebookName.MatchString(f.Name) {
		return f.Text, []chunk{{0, len(f.Text), 1}}
	}
	var b strings.Builder
	var inR bool
	var indent, ticks string // those of the open fence
	number := 0
	for line := range strings.Lines(f.Text) {
		number++
		m := fence.FindStringSubmatch(line)
		if m == nil && inR {
			b.WriteString(strings.TrimPrefix(line, indent))
			chunks[len(chunks)-1].to = b.Len()
			continue
		}
		b.WriteString("\n")
		switch {
		case m == nil || len(m[2]) < len(ticks):
		case m[3] == "" && ticks != "":
			ticks = ""
			inR = false
		default:
			// As for knitr, a new chunk ends one that was left open.
			indent = m[1]
			ticks = m[2]
			inR = rHeader.MatchString(m[3])
			if inR {
				chunks = append(chunks, chunk{b.Len(), b.Len(), number + 1})
			}
		}
	}
	return b.String(), chunks
}

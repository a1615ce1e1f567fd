package report

import (
	"fmt"
	"path"
	"regexp"
	"strings"
)

// GitHub's limits.
const (
	maxSummary     = 1<<20 - 1024
	maxAnnotations = 10 // of each level, in one step
	maxAnnotation  = 4000
)

// Markdown is the report for a job summary or a comment.
func (r *Report) Markdown() []byte {
	var b strings.Builder
	fmt.Fprintf(&b, "# Mark for %s\n\n**%s**\n\n", code(r.Student), r.Headline())
	if warning := r.Warning(); warning != "" {
		fmt.Fprintf(&b, "**%s**\n\n", warning)
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&b, "- %s\n", code(note))
	}
	b.WriteString("\n| Question | | Status | Mark |\n|---|---|---|--:|\n")
	for _, q := range r.Questions {
		fmt.Fprintf(&b, "| %s | %s | %s | %s |\n", code(q.ID), punctuation.ReplaceAllString(Plain(q.Title), `\$0`), q.Word(), q.Mark())
	}
	for _, q := range r.Questions {
		// Nothing can break out of an indented block.
		if text := q.explanation(); text != "" && b.Len()+2*len(text) < maxSummary {
			fmt.Fprintf(&b, "\n### %s %s\n\n    %s\n", code(q.ID), q.Mark(), strings.ReplaceAll(text, "\n", "\n    "))
		}
	}
	fmt.Fprintf(&b, "\n%s\n", r.Provenance())
	return []byte(b.String())
}

var punctuation = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~$]")

// code sets text as a code span, in which links, mentions and markup are inert.
func code(text string) string { return "`" + strings.ReplaceAll(Plain(text), "`", "'") + "`" }

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub is the summary for a GitHub Actions log, followed by an annotation for
// each lost mark. Folder is where the student's files are in the repository.
func (r *Report) GitHub(folder string) []byte {
	out := r.Text(false)
	// Only ten of a level are shown, so the overflow of errors goes on as warnings, then notices.
	levels := []string{"error", "warning", "notice"}
	shown := 0
	for _, q := range r.Questions {
		if !q.Lost() || q.File == "" || shown == len(levels)*maxAnnotations {
			continue
		}
		message := strings.Join(q.details(), "\n")
		message = strings.ToValidUTF8(message[:min(len(message), maxAnnotation)], "")
		out = fmt.Appendf(out, "::%s file=%s,line=%d,title=%s::%s\n", levels[shown/maxAnnotations],
			escapeProperty.Replace(Plain(path.Join(folder, q.File))), q.Line,
			escapeProperty.Replace(q.ID+" "+q.Mark()), escapeMessage.Replace(message))
		shown++
	}
	return out
}

package handout

import (
	"fmt"
	"go/doc/comment"
	"slices"
	"strings"

	"mcgrade/grader/check"
	"mcgrade/grader/outline"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
	"mcgrade/grader/spec"
)

// Stubs returns a Go file for each assignment, with every function still to be written.
func Stubs(specs spec.Specs) []source.File {
	var files []source.File
	declared := map[string]bool{}
	for _, a := range specs {
		var b strings.Builder
		b.WriteString(asComment(a.Title) + "\npackage answers\n")
		if slices.ContainsFunc(a.Questions, func(q *spec.Question) bool { return q.Kind.Sampled() && !declared[q.Functions[0]] }) {
			fmt.Fprintf(&b, "\nimport %q\n", outline.Kit)
		}
		for _, q := range a.Questions {
			b.WriteString("\n" + asComment(brief(q)))
			for i, name := range q.Functions {
				if declared[name] {
					b.WriteString(asComment("This question uses your " + name + " again."))
					continue
				}
				if declared[name] = true; i > 0 {
					b.WriteString("\n")
				}
				fmt.Fprintf(&b, "%s {\n\t%s\n}\n", q.Signature(name), outline.Stub)
			}
		}
		// To the go command, a name that ends in _test or _linux means something.
		files = append(files, source.File{Name: strings.ReplaceAll(a.ID, "_", "-") + ".go", Text: b.String()})
	}
	return files
}

func asComment(text string) string {
	printer := comment.Printer{TextPrefix: "// ", TextWidth: 77}
	return string(printer.Text(new(comment.Parser).Parse(text)))
}

// brief tells a student what a question asks, and what earns its marks.
func brief(q *spec.Question) string {
	paragraphs := []string{fmt.Sprintf("%s: %s (%s marks).", q.ID, q.Title, report.Number(q.Marks)), q.Text}
	say := func(format string, args ...any) { paragraphs = append(paragraphs, fmt.Sprintf(format, args...)) }
	var names, draws []string
	for _, c := range q.Cases {
		if c.Hidden {
			continue
		}
		if allowed := check.AllowedDraws(q, c); !slices.Contains(draws, allowed) {
			draws = append(draws, allowed)
		}
		if c.Name != "" {
			names = append(names, c.Name)
		}
	}
	if q.Hidden() > 0 {
		names = append(names, fmt.Sprintf("and %d hidden", q.Hidden()))
	}
	if len(names) > 0 {
		say("Cases: %s.", strings.Join(names, "; "))
	}
	t := q.Tolerance
	switch q.Kind {
	case spec.Manual:
		say("Answer this in words. A person marks it.")
	case spec.Formula:
		say("The value must be right to a relative error of %g.", t.Formula)
	case spec.Squeeze:
		say("Neither may cross the density, or be the density itself. Between them they may leave it to at most %s of the trials.", check.Percent(t.Gap))
	default:
		say("Draws allowed: %s. Any other draw, or randomness that is not from r, scores 0. You are marked on n = %d independent samples: "+
			"the wrong distribution earns nothing, and the right one by a wasteful or different route keeps %s.",
			strings.Join(draws, "; "), q.N, check.Percent(q.PartialCredit))
	}
	if q.DrawsPerSample > 0 {
		say("Make exactly %d draw for each of the n.", q.DrawsPerSample)
	}
	if q.Kind == spec.Rejection {
		say("%s", rejectionRules(q))
	}
	return strings.Join(paragraphs, "\n\n")
}

func rejectionRules(q *spec.Question) string {
	rules := fmt.Sprintf("Make the same number of draws in every trial, two or more; count every trial in Trials; and stop at the nth acceptance. "+
		"The envelope may miss at most %g of the target, and M may be at most %s above the best, so round M up.",
		q.Tolerance.MissedMass, check.Percent(q.Tolerance.Excess))
	if q.CheckM {
		rules += " The M that you return is marked too."
	}
	if q.FreeProposal {
		rules += " If your samples are not plain draws from r, your acceptance rate must be 1/M, and no worse than the course's own proposal gives."
	}
	if q.Squeezes != nil {
		rules += fmt.Sprintf(" Calls of f are counted: they must fit the gap between your squeezes, and be at most %s of the trials.", check.Percent(q.Squeezes.Tolerance.Gap))
	}
	return rules
}

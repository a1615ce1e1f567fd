package mark

import (
	"fmt"
	"slices"
	"strings"

	"mcgrade/grader/call"
	"mcgrade/grader/lang"
	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

// leaveInDoubt takes back whatever was said of a question, for a person to decide.
func (m *marked) leaveInDoubt(why string) {
	r := &m.report
	r.Award(0)
	r.Status = report.Error
	r.Checks = []report.Check{{Name: report.RunCheck, Expected: "a result", Observed: why + ", so ask your lecturer to mark this"}}
	r.Diagnoses = nil
	r.Doubt = "Not marked, as " + why + "."
}

// doubts marks the questions whose 0 is not proved, and returns what else a
// person should know of the submission.
func (s *session) doubts(r *report.Report) []string {
	submission := s.request.Submission
	submission.Refused = s.refusal
	if s.refusal != "" {
		submission.Files = nil
	}
	attempted := slices.ContainsFunc(r.Questions, report.Question.Attempted)
	emptiness := submission.Emptiness()
	var notes []string
	if emptiness != "" {
		notes = append(notes, emptiness)
	}
	notes = append(notes, submission.Omissions()...)
	var automatic, placed bool
	for i, q := range s.marker.Specs.Questions() {
		if q.Written() {
			continue
		}
		result := &r.Questions[i]
		automatic = true
		placed = placed || result.File != ""
		mayHold := func(skip source.Skip) bool {
			// Beside a stub, a spare copy most likely has the stub too.
			named := slices.ContainsFunc(q.Functions(), func(f call.Signature) bool {
				return slices.Contains(skip.Functions, f.Name) || slices.Contains(skip.Functions, f.R.Name)
			})
			return !attempted || skip.Unread || named && result.File == ""
		}
		switch k := slices.IndexFunc(submission.Skipped, mayHold); {
		case emptiness != "":
			result.Doubt = strings.Join(notes, " ")
		case result.Status == report.Missing && k >= 0:
			result.Doubt = "What seems to be unanswered may be in " + submission.Skipped[k].Name + "."
		}
	}
	if !automatic {
		return nil
	}
	if emptiness == "" && !attempted && !placed {
		notes = append(notes, "The code has none of the functions that are asked for.")
	}
	return notes
}

// choiceNotes says which version was used of whatever is defined twice, once for each pair of files.
func choiceNotes(all []*marked) []string {
	var pairs []lang.Choice
	names := map[lang.Choice][]string{}
	for _, m := range all {
		for _, choice := range m.basis.Choices {
			pair := choice
			pair.Name = ""
			if names[pair] == nil {
				pairs = append(pairs, pair)
			}
			if !slices.Contains(names[pair], choice.Name) {
				names[pair] = append(names[pair], choice.Name)
			}
		}
	}
	var notes []string
	for _, pair := range pairs {
		notes = append(notes, fmt.Sprintf("Defined twice, differently: %s. %s was used, as it %s, and %s was not.",
			strings.Join(names[pair], ", "), pair.Used, pair.Why, pair.Unused))
	}
	return notes
}

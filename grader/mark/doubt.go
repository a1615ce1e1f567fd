package mark

import (
	"slices"
	"strings"

	"mcgrade/grader/report"
	"mcgrade/grader/source"
)

// leaveInDoubt takes back whatever was said of a question, for a person to decide.
func (m *markedQuestion) leaveInDoubt(why string) {
	m.Award(0)
	m.Status = report.Error
	m.Checks = []report.Check{{Name: runCheck, Expected: "a result", Observed: why + ", so ask your lecturer to mark this"}}
	m.Doubt = "Not marked, as " + why + "."
}

// doubts marks the questions whose 0 is not proved, and returns what else a
// person should know of the submission.
func (s *sitting) doubts(r *report.Report, marked []markedQuestion) []string {
	submission := s.Submission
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
	automatic, placed := false, false
	for i, q := range s.Specs.Questions() {
		result := &r.Questions[i]
		if result.Status == report.Manual {
			continue
		}
		automatic = true
		placed = placed || result.File != ""
		mayHold := func(skip source.Skip) bool {
			// Beside a stub, a spare copy most likely has the stub too.
			named := slices.ContainsFunc(q.Functions, func(name string) bool { return slices.Contains(skip.Functions, name) })
			return !attempted || skip.Unread || named && result.File == ""
		}
		switch k := slices.IndexFunc(submission.Skipped, mayHold); {
		case emptiness != "":
			result.Doubt = strings.Join(notes, " ")
		case result.Status == report.Missing && k >= 0:
			result.Doubt = "What seems to be unanswered may be in " + submission.Skipped[k].Name + "."
		}
		for _, choice := range marked[i].choices {
			if !slices.Contains(notes, choice) {
				notes = append(notes, choice)
			}
		}
	}
	if !automatic {
		return nil
	}
	if emptiness == "" && !attempted && !placed {
		notes = append(notes, "The Go files have none of the functions that are asked for.")
	}
	return notes
}

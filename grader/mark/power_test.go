package mark_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"mcgrade/grader/check"
	"mcgrade/grader/report"
)

var power = flag.Bool("power", false, "measure the power beside a classroom KS test")

// TestPower gives the figures in docs/method.md. The classroom test rejects an
// answer if, in any case at n = 10,000, the KS distance passes 1.358/√n.
func TestPower(t *testing.T) {
	if !*power {
		t.Skip("a measurement: give -power")
	}
	const classroomN = 10_000
	ours, small := markerOf(t, ""), markerOf(t, "")
	sampled := map[string]bool{}
	for _, q := range small.Specs.Questions() {
		q.N, sampled[q.ID] = classroomN, q.Kind.Sampled()
	}
	// The classroom test is given the benefit of any samples that are plainly impossible.
	classroomRejects := func(q report.Question) bool {
		return slices.ContainsFunc(q.Checks, func(c report.Check) bool {
			return c.Name == check.KS && c.Statistic > 1.358/math.Sqrt(float64(c.N)) || c.Name == check.Support && !c.Passed
		})
	}
	type tally struct{ answers, ours, classroom float64 }
	groups := map[string]*tally{"correct": {}, "faulty": {}, "forbidden draws": {}}
	all := slices.DeleteFunc(answers(t), func(a answer) bool { return !sampled[a.question] })
	for seed := range *seeds {
		for _, pack := range packs(all) {
			full, reduced := markFiles(t, ours, seed+1, filesOf(pack)...), markFiles(t, small, seed+1, filesOf(pack)...)
			for _, a := range pack {
				group := groups["faulty"]
				if a.want == "full" {
					group = groups["correct"]
				} else if slices.Contains(a.diagnoses, "forbidden randomness") || slices.Contains(a.diagnoses, "does not build") {
					group = groups["forbidden draws"]
				}
				if group.answers++; question(t, full, a.question).Lost() {
					group.ours++
				}
				if classroomRejects(question(t, reduced, a.question)) {
					group.classroom++
				}
			}
		}
	}
	for name, g := range groups {
		t.Logf("%s: %v answers; we reject %.1f%%, the classroom test %.1f%%", name, g.answers/float64(*seeds), 100*g.ours/g.answers, 100*g.classroom/g.answers)
	}
	assert.Zero(t, groups["correct"].ours)
}

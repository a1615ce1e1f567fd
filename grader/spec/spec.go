// Package spec reads the YAML files that describe a course's questions.
package spec

import (
	"fmt"
	"slices"
	"strings"

	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/formula"
	"mcgrade/grader/spell"
)

// formatVersion is the spec format that this grader reads.
const formatVersion = 1

// Specs are all the assignments of a course.
type Specs []*Assignment

// An Assignment is one spec file.
type Assignment struct {
	ID, Title string
	// FalseFail bounds the chance that correct work loses a mark in this assignment.
	FalseFail float64
	Questions []*Question
	Source    []byte
}

// A Kind says what a question's function does, and so how it is checked.
type Kind string

// The kinds of question.
const (
	Formula   Kind = "formula"
	Sampler   Kind = "sampler"
	Pair      Kind = "pair"
	Rejection Kind = "rejection"
	Squeeze   Kind = "squeeze"
	Manual    Kind = "manual"
)

// Sampled reports whether the kind's function makes random samples.
func (k Kind) Sampled() bool { return k == Sampler || k == Pair || k == Rejection }

// A Question is one markable thing.
type Question struct {
	ID          string // with its assignment, as in "sheet3/q1"
	Title, Text string
	Notes       string // for the marker alone
	Kind        Kind
	Marks       float64

	Functions []string // one, or a lower and an upper squeeze
	Params    []string
	Cases     []*Case
	Withheld  int // hidden cases that were left out of this copy of the spec

	N         int
	Tolerance Tolerance
	// Alpha is each case's share of the assignment's FalseFail.
	Alpha float64
	// PartialCredit is the share of a case's marks for the distribution alone.
	PartialCredit float64

	DrawsPerSample int       // 0 if any number will do
	FreeProposal   bool      // the student chooses, and a case's proposal is only the one to beat
	CheckM         bool      // Result.M is marked
	Squeezes       *Question // the squeezes that a rejection sampler is to use
	Compare        string    // the title of the chart that shows its acceptance rates
}

// Tolerance is how far an answer may be from exact.
type Tolerance struct {
	Distribution float64 // Kolmogorov-Smirnov distance from the target
	Formula      float64 // relative error
	MissedMass   float64 // what an envelope may leave uncovered
	Excess       float64 // relative excess of M over the best
	Gap          float64 // the share of trials that squeezes may leave to f
}

// A Case is a question at one setting of its parameters.
type Case struct {
	Name   string // as in "p = 1/3"; empty for a question's only, plain case
	Hidden bool
	Args   []float64
	Want   *float64 // a formula's value, if the spec gives it as a check on the reference

	Target    *dist.Law // nil if the reference sampler alone defines it
	TargetDef dist.Def
	Envelope  *dist.Envelope
	Draws     []Allowance
	Mistakes  []Mistake
}

// An Allowance admits one kind of draw.
type Allowance struct {
	Kind   draw.Kind
	Params []float64 // nil admits any
}

func (a Allowance) String() string {
	if a.Params == nil {
		return a.Kind.String()
	}
	values := make([]string, len(a.Params))
	for i, p := range a.Params {
		values[i] = fmt.Sprintf("%.6g", p)
	}
	return a.Kind.String() + "(" + strings.Join(values, ", ") + ")"
}

// A Mistake is a known way to go wrong, recognised when all that it sets holds.
type Mistake struct {
	Text string
	// Remark marks something worth saying although it costs nothing.
	Remark bool

	Samples      *dist.Law               // the samples follow this law
	Accepts      func(x float64) float64 // a proposal x is kept with this probability
	Proposal     *dist.Law               // proposals are drawn from this law
	M            *float64                // this M is reported
	Returns      *float64                // a formula gives this value
	Lower, Upper func(x float64) float64 // a squeeze is this function
}

// Hidden counts the cases that students do not see.
func (q *Question) Hidden() int {
	hidden := q.Withheld
	for _, c := range q.Cases {
		if c.Hidden {
			hidden++
		}
	}
	return hidden
}

// Signature is the declaration that the named function of q must have.
func (q *Question) Signature(function string) string {
	var params []string
	if q.Kind.Sampled() {
		params = append(params, "r *mc.Rand", "n int")
	}
	if len(q.Params) > 0 {
		params = append(params, strings.Join(q.Params, ", ")+" float64")
	}
	result := "float64"
	switch q.Kind {
	case Sampler:
		result = "[]float64"
	case Pair:
		params, result = append(params, "quantile func(float64) float64"), "(x, y []float64)"
	case Rejection:
		if result = "mc.Result"; q.Squeezes != nil {
			params = append(params, "f func(float64) float64")
		}
	case Squeeze:
		params = append([]string{"x float64"}, params...)
	case Formula, Manual:
	}
	return fmt.Sprintf("func %s(%s) %s", function, strings.Join(params, ", "), result)
}

func (q *Question) vars(c *Case) formula.Vars {
	vars := formula.Vars{}
	for i, name := range q.Params {
		vars[name] = c.Args[i]
	}
	return vars
}

// Questions lists every question, in order.
func (s Specs) Questions() []*Question {
	var all []*Question
	for _, a := range s {
		all = append(all, a.Questions...)
	}
	return all
}

// Only narrows s to the named assignments and questions. No names leave it whole.
func (s Specs) Only(ids []string) (Specs, error) {
	if len(ids) == 0 {
		return s, nil
	}
	var known []string
	var chosen Specs
	named := func(id string) bool {
		return slices.ContainsFunc(ids, func(name string) bool { return strings.EqualFold(name, id) })
	}
	for _, a := range s {
		known = append(known, a.ID)
		part := *a
		part.Questions = nil
		for _, q := range a.Questions {
			if known = append(known, q.ID); named(a.ID) || named(q.ID) {
				part.Questions = append(part.Questions, q)
			}
		}
		if len(part.Questions) > 0 {
			chosen = append(chosen, &part)
		}
	}
	for _, id := range ids {
		if !slices.ContainsFunc(known, func(name string) bool { return strings.EqualFold(name, id) }) {
			return nil, fmt.Errorf("there is no assignment or question %q\n  hint: %s", id, spell.Advice(id, known))
		}
	}
	return chosen, nil
}

package iid

import (
	"sync"

	"mcgrade/grader/dist"
	"mcgrade/grader/dist/formula"
	"mcgrade/grader/question"
	"mcgrade/grader/spec"
	"mcgrade/grader/stat"
)

// A Target is a law that samples are held to, with what is worked out once for a whole class.
type Target struct {
	Law *dist.Law
	Def dist.Def

	scores func() *stat.Scores
}

// NewTarget makes a law into a target.
func NewTarget(law *dist.Law, def dist.Def) *Target {
	return &Target{Law: law, Def: def, scores: sync.OnceValue(func() *stat.Scores { return stat.ScoresOf(law) })}
}

// ReadTarget reads a case's own target, or else its question's. It is nil if
// that is faulty, or is the model answer.
func ReadTarget(d *question.Draft, c *question.DraftCase, tolerance float64, modelWillDo bool) *Target {
	n := c.Fields.Get("target")
	isOwn := !n.Absent()
	if !isOwn {
		n = d.Fields.Need("target")
	}
	if n.Is("reference") && !modelWillDo {
		n.Fail("give its family or formula, or make the question a sampler", "this kind of question needs more of its target than the reference's samples")
	}
	t := ParseTarget(n, c.Vars, tolerance)
	if t != nil && isOwn && c.Case.Name == "" {
		c.Case.Name = t.Law.Name
	}
	return t
}

// ParseTarget reads a law that samples can be held to. It is nil if absent, faulty or the model answer.
func ParseTarget(n spec.Node, vars formula.Vars, tolerance float64) *Target {
	if n.Is("reference") {
		return nil
	}
	law, def := n.Law(vars, tolerance)
	if law == nil {
		return nil
	}
	if !law.Discrete {
		if x, mass := law.Lump(); mass > tolerance {
			n.Fail("choose milder parameters, or a distribution tolerance above that share",
				"%s has %.2g of its mass within rounding error of %g, so correct samples would fail", law.Name, mass, x)
		}
	}
	return NewTarget(law, def)
}

// ProposalKey names the law that a rejection sampler proposes from.
var ProposalKey = spec.Key{Name: "proposal", Type: spec.LawType, Required: true, Doc: "The distribution that is proposed from."}

// ReadEnvelope covers a case's target with its question's proposal. It is nil if either is faulty.
func ReadEnvelope(d *question.Draft, c *question.DraftCase, target *Target, tolerance float64) *dist.Envelope {
	const mostM = 1e6
	n := d.Fields.Get(ProposalKey.Name)
	proposal, _ := n.Law(c.Vars, tolerance)
	if proposal == nil || target == nil {
		return nil
	}
	if proposal.Discrete != target.Law.Discrete {
		n.Fail("a proposal is discrete only if its target is", "%s cannot propose for %s", proposal.Name, target.Law.Name)
		return nil
	}
	e := dist.NewEnvelope(target.Law, proposal)
	if e.Best > mostM {
		n.Fail("choose a proposal that covers the target's support, with tails at least as heavy",
			"no usable M puts %s above %s", proposal.Name, target.Law.Name)
		return nil
	}
	return e
}

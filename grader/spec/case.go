package spec

import (
	"math"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/formula"
)

// caseKeys are the keys of a case besides the question's params.
func caseKeys(kind Kind) []string {
	if kind == Formula {
		return []string{"hidden", "want"}
	}
	return []string{"hidden", "target"}
}

var (
	drawKinds = []string{"uniform", "exp", "normal", "beta", "gamma"} // in the order of draw.Kind

	mistakeSigns = map[Kind][]string{
		Formula:   {"returns"},
		Sampler:   {"samples"},
		Pair:      {"samples"},
		Rejection: {"samples", "accepts", "proposal", "m"},
		Squeeze:   {"lower", "upper"},
	}
)

func (d *decoder) cases(question mapping, q *Question) {
	nodes := d.list(question.values["cases"])
	if len(q.Params) > 0 {
		d.need(question, "cases")
	} else if nodes == nil {
		nodes = []*yaml.Node{{Kind: yaml.MappingNode, Line: question.at.Line}}
	}
	for _, n := range nodes {
		c := d.oneCase(question, q, n)
		if slices.ContainsFunc(q.Cases, func(other *Case) bool { return other.Name == c.Name }) {
			d.fail(n, "remove one of them", "this case is the same as an earlier one")
		}
		q.Cases = append(q.Cases, c)
	}
	if len(q.Cases) > 0 && q.Hidden()-q.Withheld == len(q.Cases) {
		d.fail(question.values["cases"], "leave at least one visible, so that students can test their work", "every case is hidden")
	}
	// Visible cases run first, so that nothing about them depends on a hidden one.
	slices.SortStableFunc(q.Cases, func(a, b *Case) int { return rank(a) - rank(b) })
}

func rank(c *Case) int {
	if c.Hidden {
		return 1
	}
	return 0
}

func (d *decoder) oneCase(question mapping, q *Question, n *yaml.Node) *Case {
	before := d.failures
	m := d.mapping(n, "a case", slices.Concat(q.Params, caseKeys(q.Kind)))
	c := &Case{Hidden: d.flag(m.values["hidden"])}
	var labels []string
	for _, name := range q.Params {
		value := d.need(m, name)
		c.Args, labels = append(c.Args, d.number(value, nil)), append(labels, name+" = "+d.text(value))
	}
	c.Name = strings.Join(labels, ", ")
	if d.failures > before {
		return c
	}
	vars := q.vars(c)
	c.Want = d.optional(m.values["want"], vars)
	if q.Kind != Formula {
		if own := m.values["target"]; own == nil {
			d.target(d.need(question, "target"), q, c)
		} else if d.target(own, q, c); len(labels) == 0 && c.Target != nil {
			c.Name = c.Target.Name
		}
	}
	if q.Kind == Rejection || q.Kind == Squeeze {
		d.proposal(d.need(question, "proposal"), q, c)
	}
	if q.Kind.Sampled() {
		c.Draws = d.draws(question.values["draws"], vars)
	}
	for _, n := range d.list(question.values["mistakes"]) {
		c.Mistakes = append(c.Mistakes, d.mistake(n, q, vars))
	}
	return c
}

func (d *decoder) optional(n *yaml.Node, vars formula.Vars) *float64 {
	if n == nil {
		return nil
	}
	return new(d.number(n, vars))
}

func (d *decoder) target(n *yaml.Node, q *Question, c *Case) {
	if n != nil && strings.EqualFold(n.Value, "reference") {
		if q.Kind != Sampler {
			d.fail(n, "give its family or formula, or make the question a sampler", "a %s question needs more of its target than the reference's samples", q.Kind)
		}
		return
	}
	if c.Target, c.TargetDef = d.law(n, q, q.vars(c)); c.Target == nil || c.Target.Discrete {
		return
	}
	if x, mass := c.Target.Lump(); mass > q.Tolerance.Distribution {
		d.fail(n, "choose milder parameters, or a distribution tolerance above that share",
			"%s has %.2g of its mass within rounding error of %g, so correct samples would fail", c.Target.Name, mass, x)
	}
}

func (d *decoder) proposal(n *yaml.Node, q *Question, c *Case) {
	proposal, _ := d.law(n, q, q.vars(c))
	if proposal == nil || c.Target == nil {
		return
	}
	if proposal.Discrete != c.Target.Discrete || proposal.Discrete && q.Kind == Squeeze {
		d.fail(n, "a proposal is discrete only if its target is, and squeezes need both continuous", "%s cannot propose for %s", proposal.Name, c.Target.Name)
		return
	}
	if c.Envelope = dist.NewEnvelope(c.Target, proposal); math.IsInf(c.Envelope.Best, 0) || c.Envelope.Best > 1e6 {
		d.fail(n, "choose a proposal that covers the target's support, with tails at least as heavy", "no usable M puts %s above %s", proposal.Name, c.Target.Name)
	}
}

// draws reads a list such as [uniform, exp, {beta: [2, 2]}].
func (d *decoder) draws(n *yaml.Node, vars formula.Vars) []Allowance {
	if n == nil {
		return []Allowance{{Kind: draw.Uniform}}
	}
	var allowed []Allowance
	for _, item := range d.list(n) {
		name, params := item, (*yaml.Node)(nil)
		if item.Kind == yaml.MappingNode && len(item.Content) == 2 {
			name, params = item.Content[0], resolve(item.Content[1])
		}
		kind := slices.Index(drawKinds, d.word(name, "draw", drawKinds))
		if kind < 0 {
			continue
		}
		a := Allowance{draw.Kind(kind), d.numbers(params, vars)}
		if a.Params != nil && len(a.Params) != a.Kind.Arity() {
			d.fail(item, "give them as the kit takes them, or the bare name to allow any", "%s takes %d parameters", a.Kind, a.Kind.Arity())
		}
		allowed = append(allowed, a)
	}
	return allowed
}

func (d *decoder) mistake(n *yaml.Node, q *Question, vars formula.Vars) Mistake {
	signs := mistakeSigns[q.Kind]
	m := d.mapping(n, "a mistake", append([]string{"hint", "remark"}, signs...))
	hint, remark := d.text(m.values["hint"]), d.text(m.values["remark"])
	if m.at != nil && ((hint == "") == (remark == "") || len(m.values) < 2) {
		d.fail(n, "give either hint or remark, and at least one of "+strings.Join(signs, ", "), "a mistake needs one message and a way to recognise it")
	}
	samples, _ := d.law(m.values["samples"], q, vars)
	proposal, _ := d.law(m.values["proposal"], q, vars)
	return Mistake{
		Text: hint + remark, Remark: remark != "",
		Samples: samples, Proposal: proposal, Accepts: d.function(m.values["accepts"], vars),
		M: d.optional(m.values["m"], vars), Returns: d.optional(m.values["returns"], vars),
		Lower: d.function(m.values["lower"], vars), Upper: d.function(m.values["upper"], vars),
	}
}

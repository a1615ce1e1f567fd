package spec

import (
	"gopkg.in/yaml.v3"

	"mcgrade/grader/dist"
	"mcgrade/grader/formula"
)

const (
	maxNesting = 4
	lawHint    = "write {family: normal, mu: 0, sigma: 1}, or give values and probs, a density or a mass with its support, or a mixture"
)

// law reads a distribution and builds it. It is nil if absent or faulty.
func (d *decoder) law(n *yaml.Node, q *Question, vars formula.Vars) (*dist.Law, dist.Def) {
	if n == nil {
		return nil, dist.Def{}
	}
	before := d.failures
	def := d.def(n, q, vars, 0)
	if d.failures > before {
		return nil, def
	}
	law, err := def.Law()
	if err != nil {
		d.fail(n, "correct the distribution, or the case that gives it these values", "%v", err)
	}
	return law, def
}

func (d *decoder) def(n *yaml.Node, q *Question, vars formula.Vars, depth int) dist.Def {
	def := dist.Def{Vars: vars, Tolerance: q.Tolerance.Distribution}
	if d.laws++; d.laws > maxLaws || depth > maxNesting {
		d.fail(n, "write it more simply", "a spec may hold %d distributions, nested %d deep", maxLaws, maxNesting)
		return def
	}
	var m mapping
	open := func(what string, keys ...string) {
		if keys = append(keys, "truncate"); depth > 0 {
			keys = append(keys, "weight")
		}
		m = d.mapping(n, what, keys)
	}
	switch {
	case peek(n, "family") != nil:
		family := dist.FamilyNamed(d.word(peek(n, "family"), "distribution", familyNames()))
		if family == nil {
			return def
		}
		keys := []string{"family"}
		for _, p := range family.Params {
			keys = append(keys, p.Name)
		}
		open("the "+family.Name+" distribution", keys...)
		def.Family = family.Name
		for _, p := range family.Params {
			def.Params = append(def.Params, d.number(d.need(m, p.Name), vars))
		}
	case peek(n, "values") != nil:
		open("a table", "values", "probs")
		def.Values, def.Probs = d.numbers(m.values["values"], vars), d.numbers(d.need(m, "probs"), vars)
	case peek(n, "density") != nil:
		open("a density", "density", "support")
		def.Density, def.Support = d.text(m.values["density"]), d.interval(d.need(m, "support"), vars)
	case peek(n, "mass") != nil:
		open("a mass function", "mass", "support")
		def.Mass, def.Support = d.text(m.values["mass"]), d.interval(d.need(m, "support"), vars)
	case peek(n, "mixture") != nil:
		open("a mixture", "mixture")
		for _, part := range d.list(m.values["mixture"]) {
			if peek(part, "weight") == nil {
				d.fail(part, `add "weight:"`, "a part of a mixture has no weight")
			}
			def.Parts = append(def.Parts, d.def(part, q, vars, depth+1))
			def.Weights = append(def.Weights, d.number(peek(part, "weight"), vars))
		}
	default:
		d.fail(n, lawHint, "this is not a distribution")
	}
	if limits := m.values["truncate"]; limits != nil {
		def.Truncate = new(d.interval(limits, vars))
	}
	return def
}

func (d *decoder) interval(n *yaml.Node, vars formula.Vars) dist.Interval {
	before := d.failures
	ends := d.numbers(n, vars)
	if len(ends) == 2 && ends[0] < ends[1] {
		return dist.Interval{Lo: ends[0], Hi: ends[1]}
	}
	if n != nil && d.failures == before {
		d.fail(n, "write [low, high], with inf for an open end", "%v is not an interval", ends)
	}
	return dist.Interval{}
}

func familyNames() []string {
	names := make([]string, len(dist.Families))
	for i, f := range dist.Families {
		names[i] = f.Name
	}
	return names
}

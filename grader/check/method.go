package check

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/spec"
)

// AllowedDraws says in words what a case may draw.
func AllowedDraws(q *spec.Question, c *spec.Case) string {
	names := make([]string, len(c.Draws))
	for i, a := range c.Draws {
		names[i] = a.String()
		if q.Kind == spec.Rejection && a.Params == nil && a.Kind != draw.Uniform && c.TargetDef.Family == families[a.Kind] && c.TargetDef.Truncate == nil {
			names[i] = "any " + names[i] + " but the target"
		}
	}
	return strings.Join(names, ", ")
}

// method checks where the randomness came from. Failing it forfeits the question.
func (r *Result) method() bool {
	expected := "draws from r alone, of these kinds: " + AllowedDraws(r.Question, r.Case)
	if r.Strayed {
		return r.require(Method, false, expected, "draws from a generator made with mc.NewRand")
	}
	var made []string
	for _, t := range r.Draws.Tallies {
		if t.Count == 0 {
			continue
		}
		told := fmt.Sprintf("%d of %s", t.Count, describe(t.Call))
		if !r.allows(t.Call) {
			return r.require(Method, false, expected, told+", which is not allowed here")
		}
		made = append(made, told)
	}
	for kind, count := range r.Draws.Evicted {
		open := slices.ContainsFunc(r.Case.Draws, func(a spec.Allowance) bool { return a.Kind == draw.Kind(kind) && a.Params == nil })
		if count > 0 && !open {
			return r.require(Method, false, expected, fmt.Sprintf("%s with many different parameters", draw.Kind(kind)))
		}
	}
	// A draw holds 53 bits, and each sample off the commonest value needs one at least.
	if r.Sorted != nil && r.Draws.Total*64 < r.N-r.Ties.Most {
		return r.require(Method, false, expected, fmt.Sprintf("%d samples from %d draws, so their randomness comes from somewhere else", r.N, r.Draws.Total))
	}
	return r.require(Method, true, expected, strings.Join(made, ", "))
}

func (r *Result) allows(call draw.Call) bool {
	return slices.ContainsFunc(r.Case.Draws, func(a spec.Allowance) bool {
		switch {
		case a.Kind != call.Kind:
			return false
		case a.Params != nil:
			return slices.EqualFunc(a.Params, parameters(call), func(x, y float64) bool { return math.Abs(x-y) <= 1e-9*math.Abs(x) })
		}
		return r.Question.Kind != spec.Rejection || call.Kind == draw.Uniform || !Same(LawOf(call), r.Case.Target)
	})
}

func parameters(call draw.Call) []float64 { return []float64{call.A, call.B}[:call.Kind.Arity()] }

func describe(call draw.Call) string {
	return "r." + strings.TrimSuffix(spec.Allowance{Kind: call.Kind, Params: parameters(call)}.String(), "()")
}

var families = [draw.Kinds]string{"uniform", "exponential", "normal", "beta", "gamma"}

// LawOf is the law of a draw, or nil if its parameters are too wild to compute with.
func LawOf(call draw.Call) *dist.Law {
	if call.Kind == draw.Uniform {
		call.B = 1
	}
	if call.Kind >= draw.Beta && (max(call.A, call.B) > 1e7 || min(call.A, call.B) < 1e-7) {
		return nil
	}
	law, _ := dist.FamilyNamed(families[call.Kind]).Law(call.A, call.B)
	return law
}

// Same reports whether two laws agree to rounding error. Either may be nil.
func Same(a, b *dist.Law) bool {
	if a == nil || b == nil {
		return false
	}
	for _, p := range []float64{0.05, 0.3, 0.6, 0.95} {
		if x := b.Quantile(p); !(math.Abs(a.CDF(x)-b.CDF(x)) < 1e-8) {
			return false
		}
	}
	return true
}

func (r *Result) drawsPerSample() {
	if each := r.Question.DrawsPerSample; each > 0 {
		r.require(Draws, r.Draws.Total == each*r.N,
			fmt.Sprintf("%d draws, which is %d for each of the n = %d", each*r.N, each, r.N),
			fmt.Sprintf("%d draws, which is %s for each", r.Draws.Total, Figure(float64(r.Draws.Total)/float64(r.N))))
	}
}

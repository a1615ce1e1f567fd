package iid

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mcgrade/grader/call"
	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/internal/format"
	"mcgrade/grader/question"
	"mcgrade/grader/spec"
)

// DrawsKey lists what a function may draw.
var DrawsKey = spec.Key{
	Name: "draws", Doc: "The kinds of draw that are allowed, such as [uniform, {beta: [2, 2]}].",
	Type: spec.ListOf(spec.AnyOf(&spec.Schema{Enum: drawNames()}, spec.MappingOf(drawKeys()))),
}

func drawNames() []string {
	var names []string
	for kind := range draw.Kinds {
		names = append(names, strings.ToLower(kind.String()))
	}
	return names
}

func drawKeys() []spec.Key {
	var keys []spec.Key
	for _, name := range drawNames() {
		keys = append(keys, spec.Key{Name: name, Type: spec.ListOf(spec.NumberType)})
	}
	return keys
}

// An allowance admits one kind of draw.
type allowance struct {
	kind   draw.Kind
	params []float64 // nil admits any
}

func (a allowance) String() string {
	if len(a.params) == 0 {
		return a.kind.String()
	}
	values := make([]string, len(a.params))
	for i, p := range a.params {
		values[i] = fmt.Sprintf("%.6g", p)
	}
	return a.kind.String() + "(" + strings.Join(values, ", ") + ")"
}

func allowanceOf(c draw.Call) allowance {
	return allowance{c.Kind, []float64{c.A, c.B}[:c.Kind.Arity()]}
}

// Allowances are what a case may draw.
type Allowances struct {
	list []allowance
	// Barred is a law that may not be drawn from directly, if there is one.
	Barred *Target
}

// BasicDraws are allowed by default where the way of drawing is not what is being taught.
var BasicDraws = []draw.Kind{draw.Uniform, draw.Exp, draw.Normal, draw.Index}

// ReadAllowances reads a list such as [uniform, exp, {beta: [2, 2]}], or else allows the usual kinds.
func ReadAllowances(d *question.Draft, c *question.DraftCase, usual ...draw.Kind) Allowances {
	var allowed Allowances
	n := d.Fields.Get("draws")
	if n.Absent() {
		for _, kind := range usual {
			allowed.list = append(allowed.list, allowance{kind: kind})
		}
	}
	for _, item := range n.List() {
		name, params := item.Pair()
		kind := slices.Index(drawNames(), name.Word("draw", drawNames()))
		if kind < 0 {
			continue
		}
		a := allowance{draw.Kind(kind), params.Numbers(c.Vars)}
		if a.params != nil && len(a.params) != a.kind.Arity() {
			item.Fail("give them as the kit takes them, or the bare name to allow any", "%s takes %d parameters", a.kind, a.kind.Arity())
		}
		allowed.list = append(allowed.list, a)
	}
	return allowed
}

func (as Allowances) String() string {
	names := make([]string, len(as.list))
	for i, a := range as.list {
		names[i] = a.String()
		if as.Barred == nil || a.params != nil || a.kind == draw.Uniform {
			continue
		}
		if def := as.Barred.Def; def.Family != "" && def.Family == families[a.kind] && def.Truncate == nil {
			names[i] = "any " + names[i] + " but the target"
		}
	}
	return strings.Join(names, ", ")
}

// DrawRule tells a student what the visible cases may draw.
func DrawRule(q *question.Question, cases []Allowances) string {
	var lists []string
	for i, allowed := range cases {
		if !q.Cases[i].Hidden && !slices.Contains(lists, allowed.String()) {
			lists = append(lists, allowed.String())
		}
	}
	return "Draws allowed: " + strings.Join(lists, "; ") + ". Any other draw, or randomness from anywhere else, scores 0."
}

func (as Allowances) admit(c draw.Call) bool {
	near := func(x, y float64) bool { return math.Abs(x-y) <= 1e-9*math.Abs(x) }
	return slices.ContainsFunc(as.list, func(a allowance) bool {
		switch {
		case a.kind != c.Kind:
			return false
		case a.params != nil:
			return slices.EqualFunc(a.params, allowanceOf(c).params, near)
		}
		return as.Barred == nil || c.Kind == draw.Uniform || !dist.Same(LawOf(c), as.Barred.Law)
	})
}

// Check sees that every draw was allowed, and that there were enough of them for
// so many values to be random. Failing it forfeits the question.
func (as Allowances) Check(v *question.Verdict, made draw.Record, randomValues int) bool {
	observed, fair := as.judge(made, randomValues)
	v.Forfeit = !v.Require(question.MethodCheck, fair, "draws of these kinds alone: "+as.String(), observed)
	if i := slices.IndexFunc(made.Tallies, func(t draw.Tally) bool { return t.Count > 0 && !as.admit(t.Call) }); i >= 0 {
		v.ForbiddenDraw = &made.Tallies[i].Kind
	}
	return fair
}

func (as Allowances) judge(made draw.Record, randomValues int) (observed string, fair bool) {
	by := func(kind draw.Kind) string {
		if made.Names == nil {
			return ""
		}
		return " by " + made.Names[kind]
	}
	var told []string
	for _, t := range made.Tallies {
		if t.Count == 0 {
			continue
		}
		words := fmt.Sprintf("%d of %s", t.Count, allowanceOf(t.Call))
		if !as.admit(t.Call) {
			return words + by(t.Kind) + ", which is not allowed here", false
		}
		told = append(told, words)
	}
	for kind, count := range made.Evicted {
		if count == 0 {
			continue
		}
		if !slices.ContainsFunc(as.list, func(a allowance) bool { return a.kind == draw.Kind(kind) && a.params == nil }) {
			return fmt.Sprintf("%s%s with many different parameters", draw.Kind(kind), by(draw.Kind(kind))), false
		}
		told = slices.DeleteFunc(told, func(words string) bool { return strings.Contains(words, " of "+draw.Kind(kind).String()) })
		told = append(told, fmt.Sprintf("%s with many different parameters", draw.Kind(kind)))
	}
	// A draw holds fewer than 64 bits, and a random value needs one at least.
	if made.Total*64 < randomValues {
		return fmt.Sprintf("%d different samples from %d draws, so their randomness comes from somewhere else", randomValues, made.Total), false
	}
	if len(told) == 0 {
		return "no draws", true
	}
	return strings.Join(told, ", "), true
}

// Forbidden explains a failure of [Allowances.Check].
func (as Allowances) Forbidden() question.Finding {
	return question.Found(call.ForbiddenRandomness, "whatever the results are like, this scores 0; make only these kinds of draw: %s", as)
}

var families = [draw.Kinds]string{
	draw.Uniform:  "uniform",
	draw.Exp:      "exponential",
	draw.Normal:   "normal",
	draw.Beta:     "beta",
	draw.Gamma:    "gamma",
	draw.Poisson:  "poisson",
	draw.Binomial: "binomial",
}

// LawOf is the law of a draw, or nil if its parameters are too wild to compute with.
func LawOf(c draw.Call) *dist.Law {
	if c.Kind == draw.Index {
		return dist.Indexes(c.A)
	}
	if c.Kind == draw.Uniform {
		c.B = 1
	}
	isShaped := c.Kind == draw.Beta || c.Kind == draw.Gamma
	if isShaped && (max(c.A, c.B) > 1e7 || min(c.A, c.B) < 1e-7) {
		return nil
	}
	law, _ := dist.FamilyNamed(families[c.Kind]).Law(c.A, c.B)
	return law
}

// A DrawCount limits the draws for each of the n. Either limit is 0 if it is not set.
type DrawCount struct {
	Exactly int
	AtMost  float64
}

// ReadDrawCount reads [CountKeys].
func ReadDrawCount(d *question.Draft) DrawCount {
	c := DrawCount{Exactly: int(d.Fields.Setting(exactDraws)), AtMost: d.Fields.Setting(mostDraws)}
	if c.Exactly > 0 && c.AtMost > 0 {
		d.Fields.Get(mostDraws.Name).Fail("keep one of them", "%s and %s are both given", exactDraws.Name, mostDraws.Name)
	}
	return c
}

func draws(count float64) string {
	if count == 1 {
		return "1 draw"
	}
	return format.Number(count) + " draws"
}

// Need is the budget that leaves room to see the limit broken.
func (c DrawCount) Need() float64 { return 2 * max(float64(c.Exactly), c.AtMost) }

// AnotherRoute explains right samples that broke the limit.
func (c DrawCount) AnotherRoute() question.Finding {
	return question.Found("another route", "the distribution is right, but the question asks for a more direct method. %s", c.Rule())
}

// Rule is the limit in words.
func (c DrawCount) Rule() string {
	switch {
	case c.Exactly > 0:
		return "Make exactly " + draws(float64(c.Exactly)) + " for each of the n."
	case c.AtMost > 0:
		return "Make at most " + draws(c.AtMost) + " for each of the n, on average."
	}
	return BudgetRule
}

// Check holds to the limit the draws of some calls, each for n samples.
func (c DrawCount) Check(v *question.Verdict, total, n, calls int) bool {
	const name = "draws"
	made := (total + calls - 1) / calls
	observed := fmt.Sprintf("%d draws, which is %s for each", made, format.Number(float64(made)/float64(n)))
	switch {
	case c.Exactly > 0:
		return v.Require(name, made == c.Exactly*n, fmt.Sprintf("%d draws, which is %d for each of the n = %d", c.Exactly*n, c.Exactly, n), observed)
	case c.AtMost > 0:
		// Draws made in pairs may leave one over.
		most := math.Ceil(c.AtMost*float64(n)) + 1
		return v.Require(name, float64(made) <= most, fmt.Sprintf("at most %s for each of the n = %d", draws(c.AtMost), n), observed)
	}
	return true
}

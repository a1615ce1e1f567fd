package diagnose

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"mcgrade/grader/check"
	"mcgrade/grader/dist"
	"mcgrade/grader/spec"
)

func (c *Case) malformed() finding {
	switch {
	case c.Length == c.N-1 || c.Length == c.N+1:
		return found("length off by one", "the length is out by one; Go counts from 0, so n samples take for i := 0; i < n; i++")
	case c.Length == 2*c.N && !slices.ContainsFunc(c.Samples, func(x float64) bool { return x != 0 }):
		return found("appended to a full slice", "make([]float64, n) already holds n zeros, and append adds after them; use make([]float64, 0, n)")
	case c.Length < c.N && c.Trials == c.N:
		return found("n trials, not n samples", "the loop stops after n trials; it must go on until n proposals are kept")
	case c.Length != c.N:
		return nil
	}
	bad := 0
	for _, x := range c.Samples {
		if check.NotFinite(x) {
			bad++
		}
	}
	return found("not a number", "%d of the samples are NaN or infinite; look for a slot never filled, 0/0, or the log or root of a negative", bad)
}

func (c *Case) unusedQuantile() finding {
	if c.Question.Kind == spec.Pair && c.Calls == 0 {
		return found("parameter ignored", "the quantile function that is passed in is never called")
	}
	return nil
}

// fitsTarget reports whether the bulk of the samples is right, so that no other
// law can be told from the target by fitting.
func (c *Case) fitsTarget() bool { return c.Case.Target != nil && c.Sketch.Fits(c.Case.Target.CDF) }

func (c *Case) ignoredParameter() finding {
	for _, other := range c.sound {
		if other.Target != nil && len(other.Args) > 0 && !c.fitsTarget() && c.Sketch.Fits(other.Target.CDF) {
			return found("parameter ignored", "the samples are those for %s; the code seems to use that in place of its argument", other.Name)
		}
	}
	return nil
}

func (c *Case) shifted() finding {
	if c.Case.Target == nil || c.fitsTarget() {
		return nil
	}
	for shift, word := range map[float64]string{-1: "small", 1: "large"} {
		if c.Sketch.Fits(func(x float64) float64 { return c.Case.Target.CDF(x - shift) }) {
			return found("shifted by one", "every sample is 1 too %s; check which way you round and where you start counting", word)
		}
	}
	return nil
}

// wrongParameter tries the usual slips in the parameters of a named family, and
// speaks only if exactly one law among them fits.
func (c *Case) wrongParameter() finding {
	def := c.Case.TargetDef
	if def.Family == "" || c.fitsTarget() {
		return nil
	}
	var fitting []*dist.Law
	var cause finding
	try := func(kind, slip string, params []float64) {
		def.Params = params
		law, err := def.Law()
		if err == nil && c.Sketch.Fits(law.CDF) && !slices.ContainsFunc(fitting, func(l *dist.Law) bool { return check.Same(l, law) }) {
			fitting, cause = append(fitting, law), found(kind, "the samples follow %s: %s", law.Name, slip)
		}
	}
	right := def.Params
	for i, p := range dist.FamilyNamed(def.Family).Params {
		with := func(value float64) []float64 { return slices.Replace(slices.Clone(right), i, i+1, value) }
		switch x := right[i]; p.Name {
		case "rate", "scale":
			try("rate used as scale", "a rate and a scale are being confused, and each is 1 over the other", with(1/x))
		case "p":
			try("p and 1-p swapped", "p and 1-p have changed places", with(1-x))
		case "sigma":
			try("variance used as sigma", "sigma is the standard deviation, not the variance", with(x*x))
			try("variance used as sigma", "sigma is the standard deviation, not the variance", with(math.Sqrt(x)))
		case "shape", "a", "b", "df", "size":
			try("parameter off by one", "its "+p.Name+" is 1 too small", with(x-1))
			try("parameter off by one", "its "+p.Name+" is 1 too large", with(x+1))
		}
	}
	if len(right) == 2 {
		try("parameters swapped", "the parameters have changed places", []float64{right[1], right[0]})
	}
	if len(fitting) != 1 {
		return nil
	}
	return cause
}

// piledUp explains one value that takes the place of others.
func (c *Case) piledUp() finding {
	target, ties := c.Case.Target, c.Ties
	if target == nil {
		return nil
	}
	top := c.Sorted.Max()
	atTop := float64(c.N - c.Sorted.Below(top))
	expected := float64(c.N) * target.AtLeast(top)
	switch {
	case c.Failed(check.UpperTail) && atTop >= 20 && math.Abs(atTop-expected) < 5*math.Sqrt(expected) && c.fitsBelow(top):
		return found("samples capped", "the tail is cut off at %s, and the %.0f samples that belong beyond it are piled there; do not clamp U or the result", check.Figure(top), atTop)
	case target.Discrete || !c.Failed(check.Repeats, check.Support) || ties.Most < 4 || 2*ties.Most < ties.Repeats:
		return nil
	case ties.Commonest == 0:
		return found("slots left at zero", "%d samples are exactly 0, which is what make puts in a slot that is never filled", ties.Most)
	}
	return found("one value repeated", "%d samples are exactly %s", ties.Most, check.Figure(ties.Commonest))
}

func (c *Case) fitsBelow(top float64) bool {
	return c.Sketch.Fits(func(x float64) float64 {
		if x >= top {
			return 1
		}
		return c.Case.Target.CDF(x)
	})
}

func (c *Case) rounded() finding {
	if !c.Failed(check.Repeats) || c.Ties.Repeats < 100 {
		return nil
	}
	all := func(is func(x float64) bool) bool {
		return !slices.ContainsFunc(c.Sketch.X, func(x float64) bool { return !is(x) })
	}
	for places := range 9 {
		scale := math.Pow10(places)
		if all(func(x float64) bool { return math.Abs(x*scale-math.Round(x*scale)) < 1e-6 }) {
			return found("samples rounded", "every sample is rounded to %d decimal places; return them as they are", places)
		}
	}
	if all(func(x float64) bool { return float64(float32(x)) == x }) {
		return found("samples rounded", "every sample has been through a float32; use float64 throughout")
	}
	if c.Ties.Most == 2 && c.Ties.Repeats > c.N/10 {
		return found("samples not independent", "%d samples are copies of others; each needs its own draws", c.Ties.Repeats)
	}
	return nil
}

func (c *Case) dependent() finding {
	switch {
	case c.Failed(check.Order) && slices.IsSorted(c.Samples):
		return found("samples not independent", "the samples are sorted, so each gives the next away; return them in the order drawn")
	case c.Failed(check.Order):
		return found("samples not independent", "one sample tells something about another; each needs fresh draws, with nothing carried over")
	case c.Failed(check.TooGood):
		return found("samples not independent", "the samples are spread more evenly than chance allows, as stratified ones are")
	}
	return nil
}

func (c *Case) tailCut() finding {
	if !c.Failed(check.LowerTail, check.UpperTail) {
		return nil
	}
	lo, hi := c.Sorted[0], c.Sorted.Max()
	if cut, err := c.Case.Target.Truncate(lo, hi); err != nil || !c.Sketch.Fits(cut.CDF) {
		return nil
	}
	var ends []string
	if c.Failed(check.LowerTail) {
		ends = append(ends, "below "+check.Figure(lo))
	}
	if c.Failed(check.UpperTail) {
		ends = append(ends, "above "+check.Figure(hi))
	}
	return found("tail cut off", "the shape is right, but nothing falls %s; look for a limit on the values, or a rounded constant", strings.Join(ends, " or "))
}

// wrongMasses lists the values of a short discrete law that come up too often or too rarely.
func (c *Case) wrongMasses() finding {
	const most = 12
	if target := c.Case.Target; target == nil || !target.Discrete || len(c.Sketch.X) > most || len(target.Atoms(1e-9, most+1)) > most {
		return nil
	}
	values := slices.Concat(c.Case.Target.Atoms(1e-9, most), c.Sketch.X)
	slices.Sort(values)
	var wrong []string
	for _, x := range slices.Compact(values) {
		n, p := float64(c.N), c.Case.Target.Prob(x)
		if seen := float64(c.Sorted.UpTo(x)-c.Sorted.Below(x)) / n; math.Abs(seen-p) > 5*math.Sqrt(p*(1-p)/n)+1/n {
			wrong = append(wrong, fmt.Sprintf("%v comes up %.1f%% of the time in place of %s", x, 100*seen, check.Percent(p)))
		}
	}
	if len(wrong) == 0 {
		return nil
	}
	return found("wrong probabilities", "%s", strings.Join(wrong, "; "))
}

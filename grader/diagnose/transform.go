package diagnose

import (
	"math"
	"slices"

	"mcgrade/grader/check"
	"mcgrade/grader/dist"
	"mcgrade/grader/draw"
	"mcgrade/grader/stat"
)

// slightlyOut explains a fault too small for the samples to show, which only
// the map from U gave away.
func (c *Case) slightlyOut() finding {
	if c.Misplaced == nil || !c.fitsTarget() {
		return nil
	}
	gap, def := *c.Misplaced, c.Case.TargetDef
	if def.Family == "" {
		if !c.Case.Target.Discrete {
			return nil
		}
		return found("wrong probabilities", "the cut beside the value %s puts %.4f of the mass below it, in place of %.4f", check.Figure(gap.X), gap.Observed, gap.Expected)
	}
	right := def.Params
	var causes []finding
	for i, p := range dist.FamilyNamed(def.Family).Params {
		// Find the value that closes the gap, then see whether it closes all others.
		lawAt := func(value float64) *dist.Law {
			def.Params = slices.Replace(slices.Clone(right), i, i+1, value)
			law, _ := def.Law()
			return law
		}
		step := 1e-4 * max(math.Abs(right[i]), 0.01)
		nudged := lawAt(right[i] + step)
		if nudged == nil {
			continue
		}
		share := nudged.CDF(gap.X)
		if gap.Strict {
			share = nudged.Below(gap.X)
		}
		value := right[i] + step*(gap.Observed-gap.Expected)/(share-gap.Expected)
		if law := lawAt(value); law != nil {
			stream := draw.NewStream(c.Seed)
			if v, _, ok := stat.Transform(c.Samples, stream.Uniform, law, c.Question.Tolerance.Distribution, check.Alpha(c.Question)); ok && v.Statistic < gap.Size()/4 {
				causes = append(causes, found("parameter slightly out", "the map from U is that for %s = %.4g in place of %.4g; look for a rounded constant", p.Name, value, right[i]))
			}
		}
	}
	if len(causes) != 1 {
		return nil
	}
	return causes[0]
}

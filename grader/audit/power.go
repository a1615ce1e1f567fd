package audit

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"mcgrade/grader/check"
	"mcgrade/grader/spec"
	"mcgrade/grader/stat"
)

// miss is how often an error of the stated size may still get through.
const miss = 0.01

// A question that would let errors of these sizes through cannot tell right from wrong.
const (
	blindDistance = 0.05
	blindRate     = 0.25
	blindFormula  = 0.05
	blindGap      = 0.99
	blindMissed   = 0.01
)

// Power is the smallest error of each kind that a question catches at least 99
// times in 100, in the case where it is weakest. It is 0 where the kind does not apply.
type Power struct {
	ID string `json:"id"`
	N  int    `json:"n,omitempty"`
	// Distribution is a Kolmogorov-Smirnov distance, whatever the sampler.
	Distribution float64 `json:"distribution,omitempty"`
	// Inversion is the same for a monotone map of one uniform.
	Inversion float64 `json:"inversion,omitempty"`
	// RateLow and RateHigh are relative to the best envelope's acceptance rate.
	RateLow  float64 `json:"rate_low,omitempty"`
	RateHigh float64 `json:"rate_high,omitempty"`
	// Value is a relative error, in a formula or a squeeze.
	Value float64 `json:"value,omitempty"`

	gap, missedMass float64
}

func powerOf(q *spec.Question) (p Power, automatic bool) {
	p.ID = q.ID
	switch q.Kind {
	case spec.Manual:
		return p, false
	case spec.Formula:
		p.Value = q.Tolerance.Formula
	case spec.Squeeze:
		p.Value, p.gap = q.Tolerance.Distribution, q.Tolerance.Gap
	default:
		p.N = q.N
		for _, c := range q.Cases {
			p.sampled(q, c)
		}
	}
	return p, true
}

func (p *Power) sampled(q *spec.Question, c *spec.Case) {
	tolerance, alpha := q.Tolerance.Distribution, check.Alpha(q)
	// A true distance this far past the threshold is measured past it, but for the chance miss.
	if c.Target == nil {
		const sketchError = 1.0 / 500
		p.Distribution = max(p.Distribution, stat.TwoSampleKS(0, q.N, q.N, 2*tolerance, alpha).Threshold+2*stat.Margin(q.N, miss/2)+sketchError)
		return
	}
	p.Distribution = max(p.Distribution, stat.KS(0, q.N, tolerance, alpha).Threshold+stat.Margin(q.N, miss))
	if q.Kind != spec.Rejection {
		if q.DrawsPerSample <= 1 {
			// The draw that shows the error may lie a grid cell and a gap between draws short of it.
			p.Inversion = 1.25*stat.TransformLimit(q.N, tolerance, alpha) - math.Log(miss)/float64(q.N)
		}
		return
	}
	p.missedMass = q.Tolerance.MissedMass
	bounds := check.BoundsOf(c.Envelope, q.Tolerance)
	slowest, fastest := stat.RateLimits(q.N, bounds.Slowest, bounds.Fastest, alpha)
	// The observed rate has this relative standard error, and 2.33 of them leave 1%.
	spread := func(rate float64) float64 { return 2.33 * math.Sqrt((1-rate)/float64(q.N)) }
	p.RateLow = max(p.RateLow, 1-slowest*(1-spread(slowest))*c.Envelope.Best)
	p.RateHigh = max(p.RateHigh, fastest*(1+spread(fastest))*c.Envelope.Best-1)
}

func (p Power) weaknesses() []string {
	var found []string
	weak := func(is bool, format string, value float64, remedy string) {
		if is {
			found = append(found, fmt.Sprintf("%s cannot tell right from wrong: "+format+"\n  hint: %s", p.ID, value, remedy))
		}
	}
	weak(p.Distribution > blindDistance, "a distribution %.2g from the target may pass", p.Distribution, "raise samples, or lower tolerance.distribution")
	weak(p.RateLow > blindRate, "an acceptance rate %.0f%% under the best may pass", 100*p.RateLow, "raise samples, or lower tolerance.excess")
	weak(p.Value >= blindFormula, "a value %.0f%% out passes", 100*p.Value, "lower its tolerance")
	weak(p.gap > blindGap, "squeezes that leave f to %.0f%% of the trials pass", 100*p.gap, "lower tolerance.gap")
	weak(p.missedMass > blindMissed, "an envelope that misses %.2g of the target passes", p.missedMass, "lower tolerance.missed_mass")
	return found
}

// Text is the audit as a table.
func (r *Report) Text() []byte {
	var b strings.Builder
	cell := func(format string, x float64) string {
		if x == 0 {
			return "-"
		}
		return fmt.Sprintf(format, x)
	}
	b.WriteString("The smallest errors that each question catches, 99 times in 100:\n")
	for _, a := range r.Assignments {
		fmt.Fprintf(&b, "\n%s: correct work loses a mark with probability at most %.2g\n", a.ID, a.FalseFail)
		table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(table, "  question\tn\tdistribution\tby inversion\trate too low\trate too high\tvalue")
		for _, p := range a.Questions {
			_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t%s\t%s\t%s\n", p.ID, cell("%.0f", float64(p.N)), cell("%.2g", p.Distribution),
				cell("%.2g", p.Inversion), cell("%.1f%%", 100*p.RateLow), cell("%.1f%%", 100*p.RateHigh), cell("%.2g", p.Value))
		}
		_ = table.Flush()
	}
	fmt.Fprintf(&b, "\nIn all, correct work loses a mark with probability at most %.2g.\n", r.FalseFail)
	if len(r.Problems) == 0 {
		fmt.Fprintf(&b, "The specs are valid, the reference has full marks on %d seeds, and the stubs score 0.\n", r.Seeds)
	}
	return []byte(b.String())
}

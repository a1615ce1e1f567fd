package mark

import (
	"context"

	"mcgrade/grader/build"
	"mcgrade/grader/check"
	"mcgrade/grader/diagnose"
	"mcgrade/grader/figure"
	"mcgrade/grader/report"
	"mcgrade/grader/sandbox"
	"mcgrade/grader/spec"
)

// evaluate calls a function that takes no r on each of count runs of args.
func evaluate(ctx context.Context, f *build.Function, count int, args []float64) (sandbox.Outcome, error) {
	out, err := f.Run(ctx, sandbox.Job{N: count, Args: args})
	if out.Strayed {
		out.Failure = &sandbox.Failure{Message: "it draws from mc.NewRand, but this answer must not be random", Position: f.Position}
	}
	return out, err
}

func (s *sitting) formula(ctx context.Context, q *spec.Question) ([]markedCase, []report.Diagnosis, error) {
	var (
		marked    []markedCase
		shown     []*spec.Case
		got, want []float64
		hung      bool
	)
	// Each case has an instance to itself, so a hidden one leaves nothing for a visible one to print.
	for _, c := range q.Cases {
		out := sandbox.Outcome{Failure: notRun}
		if !hung {
			var err error
			if out, err = evaluate(ctx, s.function(q, 0), 1, c.Args); err != nil {
				return nil, nil, err
			}
		}
		m := markedCase{spec: c, failure: out.Failure, output: out.Output}
		if hung = hung || out.Failure.Hung(); out.Failure == nil {
			m.answer.Value = out.Samples[0]
			m.Verdict = check.Formula(q, c, m.answer.Value, s.answerTo(q, c))
			if s.shows(c) && !s.isReference {
				shown, got, want = append(shown, c), append(got, m.answer.Value), append(want, s.answerTo(q, c).Value)
			}
		}
		marked = append(marked, m)
	}
	return marked, diagnose.Formula(q, shown, got, want), nil
}

func (s *sitting) squeeze(ctx context.Context, q *spec.Question) ([]markedCase, []report.Diagnosis, error) {
	var marked []markedCase
	var diagnoses []report.Diagnosis
	for _, c := range q.Cases {
		squeezes, out, err := s.evaluateSqueezes(ctx, q, c)
		if err != nil {
			return nil, nil, err
		}
		m := markedCase{spec: c, failure: out.Failure, output: out.Output}
		if squeezes != nil {
			m.Verdict, m.figures = check.Squeeze(q, c, squeezes), []report.Figure{figure.Squeezes(c, squeezes)}
			if s.shows(c) && m.Credit < 1 && diagnoses == nil {
				diagnoses = diagnose.Squeeze(c, squeezes)
			}
		}
		marked = append(marked, m)
	}
	return marked, diagnoses, nil
}

// evaluateSqueezes returns nil squeezes, and the outcome that says why, if either fails.
func (s *sitting) evaluateSqueezes(ctx context.Context, q *spec.Question, c *spec.Case) (*check.Squeezes, sandbox.Outcome, error) {
	grid := check.SqueezeGrid(q, c)
	var args []float64
	for _, x := range grid.X {
		args = append(append(args, x), c.Args...)
	}
	var out sandbox.Outcome
	for i, values := range []*[]float64{&grid.Lower, &grid.Upper} {
		printed := out.Output
		var err error
		if out, err = evaluate(ctx, s.function(q, i), len(grid.X), args); err != nil || out.Failure != nil {
			return nil, out, err
		}
		*values, out.Output = out.Samples, printed+out.Output
	}
	return grid, out, nil
}

package check

import "fmt"

func (r *Result) pairDistribution() {
	r.distribution("in x, ", r.Samples, r.Length, r.Sorted)
	r.distribution("in y, ", r.Second, r.SecondLength, r.prepare(r.Second, r.SecondLength))
}

// antithetic checks that some u gives both x = Q(u) and y = Q(1-u), in every pair.
func (r *Result) antithetic() {
	const expected = "y = Q(1-U) wherever x = Q(U), so that F(x) + F(y) = 1"
	target, slack := r.Case.Target, 2*r.Question.Tolerance.Distribution
	for i, x := range r.Samples {
		y := r.Second[i]
		most := target.CDF(x) + target.CDF(y)
		least := most
		if target.Discrete {
			least = target.Below(x) + target.Below(y)
		}
		if most < 1-slack || least > 1+slack {
			r.require(Antithetic, false, expected, fmt.Sprintf("x[%d] = %s and y[%d] = %s, for which the sum is %.4f", i, Figure(x), i, Figure(y), most))
			return
		}
	}
	r.require(Antithetic, true, expected, "that holds in every pair")
}

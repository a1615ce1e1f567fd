package dist

import (
	"errors"
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Stationary gives the states, from 0, and the one law on them that a transition matrix keeps.
func Stationary(transitions [][]float64) (states, probs []float64, err error) {
	k := len(transitions)
	// π(I - P + J) is a row of ones, where J is all ones, and no other π solves that.
	system := mat.NewDense(k, k, nil)
	ones := mat.NewVecDense(k, nil)
	for i, row := range transitions {
		if len(row) != k {
			return nil, nil, errors.New("a transition matrix must be square")
		}
		if err := checkShares(fmt.Sprintf("row %d of the transition matrix", i+1), row); err != nil {
			return nil, nil, err
		}
		for j, p := range row {
			system.Set(j, i, 1-p)
		}
		system.Set(i, i, 2-row[i])
		ones.SetVec(i, 1)
		states = append(states, float64(i))
	}
	var solution mat.VecDense
	if solution.SolveVec(system, ones) != nil {
		return nil, nil, errors.New("the transition matrix has more than one stationary distribution")
	}
	probs = solution.RawVector().Data
	for i, p := range probs {
		if p < 1e-14 {
			probs[i] = 0 // a transient state, but for rounding
		}
	}
	floats.Scale(1/floats.Sum(probs), probs)
	return states, probs, nil
}

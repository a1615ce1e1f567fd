package dist

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A MultiNormal is a normal law in several dimensions.
type MultiNormal struct {
	Mean []float64
	// root has the rows of the covariance's lower Cholesky factor, each as far as the diagonal.
	root [][]float64
}

// NewMultiNormal needs a covariance that is positive definite.
func NewMultiNormal(mean []float64, covariance [][]float64) (*MultiNormal, error) {
	d := len(mean)
	if len(covariance) != d || len(covariance[0]) != d {
		return nil, fmt.Errorf("a mean of %d numbers needs a covariance of %[1]d rows of %[1]d", d)
	}
	entries := slices.Concat(covariance...)
	dense := mat.NewDense(d, d, entries)
	var factor mat.Cholesky
	if !mat.EqualApprox(dense, dense.T(), 1e-12) || !factor.Factorize(mat.NewSymDense(d, entries)) {
		return nil, errors.New("the covariance is not symmetric and positive definite")
	}
	var lower mat.TriDense
	factor.LTo(&lower)
	m := &MultiNormal{Mean: mean}
	for i := range d {
		m.root = append(m.root, mat.Row(nil, i, &lower)[:i+1])
	}
	return m, nil
}

// Sample makes a point from standard normal variates.
func (m *MultiNormal) Sample(normal func() float64) []float64 {
	x := make([]float64, len(m.Mean))
	for i := range x {
		x[i] = normal()
	}
	// From the end, so that each variate is used up before it is overwritten.
	for i, row := range slices.Backward(m.root) {
		x[i] = m.Mean[i] + floats.Dot(row, x[:i+1])
	}
	return x
}

// SD is the standard deviation of a weighted sum of the coordinates.
func (m *MultiNormal) SD(weights []float64) float64 {
	loadings := make([]float64, len(m.Mean))
	for i, row := range m.root {
		floats.AddScaled(loadings[:i+1], weights[i], row)
	}
	return floats.Norm(loadings, 2)
}

// Mahalanobis is the squared distance of x from the mean, which is chi-square.
func (m *MultiNormal) Mahalanobis(x []float64) float64 {
	z := make([]float64, len(x))
	for i, row := range m.root {
		z[i] = (x[i] - m.Mean[i] - floats.Dot(row[:i], z[:i])) / row[i]
	}
	return floats.Dot(z, z)
}

package call

import "math"

// A Type is what a parameter or a result holds.
type Type int

// The types.
const (
	Number Type = iota
	Whole
	Vector
	Wholes   // a vector of whole numbers
	Matrix   // rows, which may differ in length
	Function // of one number; a parameter only
)

// A Value is of any type. Its field says which.
type Value struct {
	Data []float64 // a matrix's rows, one after another
	Rows []int     // their lengths
	// Len is the length of a vector, or the rows of a matrix, before it was cut to a request's Size.
	Len int
	// Given is a Function. If that is a density, Data is a point at which it is above 0.
	Given Given
}

// A Given is a function for the student's code to call. It is data, registered
// with encoding/gob, so that it can be worked out beside that code.
type Given interface {
	Func() (func(float64) float64, error)
}

// NumberOf makes a Number or a Whole.
func NumberOf(x float64) Value { return Value{Data: []float64{x}, Len: 1} }

// VectorOf makes a Vector or Wholes.
func VectorOf(xs []float64) Value { return Value{Data: xs, Len: len(xs)} }

// MatrixOf makes a Matrix.
func MatrixOf(rows [][]float64) Value {
	v := Value{Len: len(rows)}
	for _, row := range rows {
		v.Data = append(v.Data, row...)
		v.Rows = append(v.Rows, len(row))
	}
	return v
}

// Number is the value of a Number.
func (v Value) Number() float64 { return v.Data[0] }

// Whole is the value of a Whole.
func (v Value) Whole() int { return Count(v.Data[0]) }

// Matrix is the rows of a Matrix that were kept. They share its Data.
func (v Value) Matrix() [][]float64 { return v.AppendMatrix(make([][]float64, 0, len(v.Rows))) }

// AppendMatrix is [Value.Matrix] after some other rows.
func (v Value) AppendMatrix(rows [][]float64) [][]float64 {
	rest := v.Data
	for _, length := range v.Rows {
		rows = append(rows, rest[:length:length])
		rest = rest[length:]
	}
	return rows
}

// Count converts a number alike on every machine, however wild it is.
func Count(x float64) int {
	if math.IsNaN(x) {
		return -1
	}
	return int(min(max(x, -1<<53), 1<<53))
}

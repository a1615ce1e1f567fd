package draw

import "math"

// Under WebAssembly, math.Log and math.Exp are chains of calls and branches that
// took two fifths of a submission's time. These use a table and a short Taylor
// series, are right to 1e-13 relative, and leave the extremes to package math.

const (
	logBits = 7
	expBits = 6
)

var (
	logs   [1 << logBits]float64 // of 1 + i/128
	powers [1 << expBits]uint64  // the bits of 2^(i/64)
)

func init() {
	for i := range logs {
		logs[i] = math.Log1p(float64(i) / (1 << logBits))
	}
	for i := range powers {
		powers[i] = math.Float64bits(math.Exp2(float64(i) / (1 << expBits)))
	}
}

// FastLog is math.Log.
func FastLog(x float64) float64 {
	// Rounding x to 7 bits gives a c whose logarithm is in the table, and x = c(1+r).
	const dropped = 52 - logBits
	top := (math.Float64bits(x) + 1<<(dropped-1)) >> dropped
	if top>>logBits-1 >= 2046-1 { // not a positive number of ordinary size
		return math.Log(x)
	}
	c := math.Float64frombits(top << dropped)
	r := (x - c) / c
	r2 := r * r
	series := r + r2*((-1.0/2+r*(1.0/3))+r2*((-1.0/4+r*(1.0/5))+r2*(-1.0/6)))
	return float64(int64(top>>logBits)-1023)*math.Ln2 + logs[top%(1<<logBits)] + series
}

// FastExp is math.Exp.
func FastExp(x float64) float64 {
	if !(math.Abs(x) < 700) {
		return math.Exp(x)
	}
	// Adding this rounds to a whole number k, and leaves k in the low bits.
	const rounder = 3 << 51
	const step = math.Ln2 / (1 << expBits)
	const stepHigh = 0x1.62e42fep-7 // few enough bits that k times it is exact
	shifted := x*(1/step) + rounder
	bits := math.Float64bits(shifted)
	k := shifted - rounder
	r := x - k*stepHigh - k*(step-stepHigh)
	r2 := r * r
	scale := math.Float64frombits(powers[bits%(1<<expBits)] + bits>>expBits<<52)
	return scale + scale*(r+r2*((1.0/2+r*(1.0/6))+r2*(1.0/24+r*(1.0/120))))
}

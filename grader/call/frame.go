package call

import (
	"encoding/binary"
	"math"

	"mcgrade/grader/draw"
)

// A Frame is numbers from a student's process, which may be anything. A read that
// cannot be met gives zero, and leaves the frame broken.
type Frame struct {
	// What is read shares these, and lengths, so that a great many small results take few allocations.
	numbers []float64
	read    int
	lengths []int
	broken  bool
}

// NewFrame reads little-endian float64s.
func NewFrame(data []byte) *Frame {
	numbers := make([]float64, len(data)/8)
	for i := range numbers {
		numbers[i] = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
	}
	return &Frame{numbers: numbers}
}

// Broken reports whether any read has failed.
func (f *Frame) Broken() bool { return f.broken }

// Break marks a frame whose numbers cannot be right.
func (f *Frame) Break() { f.broken = true }

// Left is how many numbers are yet to be read.
func (f *Frame) Left() int { return len(f.numbers) - f.read }

// Number reads one.
func (f *Frame) Number() float64 {
	if f.Left() == 0 {
		f.broken = true
		return 0
	}
	f.read++
	return f.numbers[f.read-1]
}

// Count reads a whole number from 0 to most.
func (f *Frame) Count(most int) int {
	k := Count(f.Number())
	if k < 0 || k > most {
		f.broken = true
		return 0
	}
	return k
}

// Numbers reads so many.
func (f *Frame) Numbers(count int) []float64 {
	if count > f.Left() {
		f.broken = true
		return nil
	}
	f.read += count
	return f.numbers[f.read-count : f.read : f.read]
}

// Rest reads all that are left.
func (f *Frame) Rest() []float64 { return f.Numbers(f.Left()) }

// Value reads a result, of which at most size numbers were kept. A number is just
// itself. A vector is its length and its numbers. A matrix is its count of rows,
// the count that were kept, their lengths, and their numbers.
func (f *Frame) Value(t Type, size int) Value {
	if t == Number || t == Whole {
		return NumberOf(f.Number())
	}
	v := Value{Len: f.Count(math.MaxInt)}
	count := min(v.Len, size)
	if t == Matrix {
		v.Rows = f.newLengths(f.Count(min(count, f.Left())))
		count = 0
		for i := range v.Rows {
			v.Rows[i] = f.Count(size - count)
			count += v.Rows[i]
		}
	}
	v.Data = f.Numbers(count)
	return v
}

func (f *Frame) newLengths(count int) []int {
	const atOnce = 1 << 12
	if count >= len(f.lengths) {
		f.lengths = make([]int, max(count, min(atOnce, f.Left())))
	}
	lengths := f.lengths[:count:count]
	f.lengths = f.lengths[count:]
	return lengths
}

// Draw reads a kind of draw and its two parameters.
func (f *Frame) Draw() draw.Call {
	return draw.Call{Kind: draw.Kind(f.Count(int(draw.Kinds) - 1)), A: f.Number(), B: f.Number()}
}

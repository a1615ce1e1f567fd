package draw

import "math"

// The ziggurat covers the normal curve with 128 layers of equal area
// (Marsaglia and Tsang 2000, J. Stat. Softw. 5(8)).
const (
	layers    = 128
	tailStart = 3.442619855899
	layerArea = 9.91256303526217e-3
)

// edges[i] is the half-width of layer i, from the bottom. The bottom layer is
// widened so that its overhang has the area of the tail.
var edges = func() (x [layers + 1]float64) {
	x[0] = layerArea / bell(tailStart)
	x[1] = tailStart
	for i := 2; i < layers; i++ {
		x[i] = math.Sqrt(-2 * math.Log(layerArea/x[i-1]+bell(x[i-1])))
	}
	return x
}()

// heights[i] is that of the curve at edges[i].
var heights = func() (y [layers + 1]float64) {
	for i, x := range edges {
		y[i] = bell(x)
	}
	return y
}()

func bell(x float64) float64 { return math.Exp(-x * x / 2) }

// Normal returns a standard normal variate. Its position has 52 bits that play
// no part in choosing its layer, so it is never 0 and hardly ever repeats.
func (s *Stream) Normal() float64 {
	for {
		bits := s.next()
		layer := bits % layers
		x := (2*unit(bits) - 1) * edges[layer]
		if math.Abs(x) < edges[layer+1] {
			return x
		}
		if layer == 0 {
			return math.Copysign(s.tail(), x)
		}
		low := heights[layer]
		high := heights[layer+1]
		if low+s.Uniform()*(high-low) < FastExp(-x*x/2) {
			return x
		}
	}
}

// tail returns a normal variate given that it is past tailStart.
func (s *Stream) tail() float64 {
	for {
		x := s.Exp() / tailStart
		if 2*s.Exp() > x*x {
			return tailStart + x
		}
	}
}

//go:build wasip1

package guest

// An argument is the value of one parameter in this call, and its values in later ones.
type argument struct {
	lengths, numbers []float64 // of its rows, and in them
	later            []float64
}

// advance takes the next value. The last serves for all the calls that are left.
func (a *argument) advance() {
	if len(a.later) == 0 {
		return
	}
	rowCount := int(a.later[0])
	count := int(a.later[1])
	rest := a.later[2:]
	a.lengths = rest[:rowCount]
	a.numbers = rest[rowCount : rowCount+count]
	a.later = rest[rowCount+count:]
}

// Arguments is how many parameters the request provides for.
func (c *Call) Arguments() int { return len(c.args) }

// Has reports whether parameter i is given anything.
func (c *Call) Has(i int) bool { return c.args[i].numbers != nil }

// Size is the most numbers that are wanted of one result.
func (c *Call) Size() int { return c.size }

// Number is the argument for parameter i.
func (c *Call) Number(i int) float64 { return c.args[i].numbers[0] }

// Whole is the argument for parameter i.
func (c *Call) Whole(i int) int { return int(c.Number(i)) }

// Vector is a copy of the argument for parameter i.
func (c *Call) Vector(i int) []float64 {
	numbers := c.args[i].numbers
	vector := make([]float64, len(numbers))
	copy(vector, numbers)
	return vector
}

// Wholes is a copy of the argument for parameter i.
func (c *Call) Wholes(i int) []int {
	numbers := c.args[i].numbers
	wholes := make([]int, len(numbers))
	for k, x := range numbers {
		wholes[k] = int(x)
	}
	return wholes
}

// Matrix is a copy of the argument for parameter i.
func (c *Call) Matrix(i int) [][]float64 {
	numbers := c.Vector(i)
	rows := make([][]float64, len(c.args[i].lengths))
	for k := range rows {
		length := int(c.args[i].lengths[k])
		rows[k] = numbers[:length:length]
		numbers = numbers[length:]
	}
	return rows
}

// Function is the argument for parameter i.
func (c *Call) Function(i int) func(float64) float64 {
	return func(x float64) float64 { return given(uint32(i), x) }
}

// PutNumber sends the next result.
func (c *Call) PutNumber(x float64) {
	if c.pending == len(c.results) {
		c.flush()
	}
	c.results[c.pending] = x
	c.pending++
}

// PutWhole sends the next result.
func (c *Call) PutWhole(k int) { c.PutNumber(float64(k)) }

// PutVector sends the next result.
func (c *Call) PutVector(xs []float64) {
	c.PutWhole(len(xs))
	c.PutNumbers(xs[:min(len(xs), c.size)])
}

// PutWholes sends the next result.
func (c *Call) PutWholes(ks []int) {
	c.PutWhole(len(ks))
	for _, k := range ks[:min(len(ks), c.size)] {
		c.PutWhole(k)
	}
}

// PutMatrix sends the next result: as many whole rows as the size allows.
func (c *Call) PutMatrix(rows [][]float64) {
	kept := 0
	left := c.size
	for kept < min(len(rows), c.size) && len(rows[kept]) <= left {
		left -= len(rows[kept])
		kept++
	}
	c.PutWhole(len(rows))
	c.PutWhole(kept)
	for _, row := range rows[:kept] {
		c.PutNumber(float64(len(row)))
	}
	for _, row := range rows[:kept] {
		for _, x := range row {
			c.PutNumber(x)
		}
	}
}

// PutNumbers sends some, without their count. Many are sent with no copy.
func (c *Call) PutNumbers(numbers []float64) {
	if c.pending+len(numbers) <= len(c.results) {
		c.pending += copy(c.results[c.pending:], numbers)
		return
	}
	c.flush()
	send(numbers)
}

// flush stays a call, so that PutNumber is small enough to be inlined.
//
//go:noinline
func (c *Call) flush() {
	send(c.results[:c.pending])
	c.pending = 0
}

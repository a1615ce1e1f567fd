//go:build wasip1

package guest

// An argument is all the values of one parameter.
type argument struct {
	data []float64
	// This call's value has its rows' lengths from start, and its numbers from middle to end.
	start, middle, end int
}

// advance takes the next value. The last serves for all the calls that are left.
func (a *argument) advance() {
	if a.end < len(a.data) {
		a.start = a.end + 2
		a.middle = a.start + int(a.data[a.end])
		a.end = a.middle + int(a.data[a.end+1])
	}
}

func (a *argument) lengths() []float64 { return a.data[a.start:a.middle] }
func (a *argument) numbers() []float64 { return a.data[a.middle:a.end] }

// Arguments is how many parameters the request provides for.
func (c *Call) Arguments() int { return len(c.args) }

// Has reports whether parameter i is given anything.
func (c *Call) Has(i int) bool { return len(c.args[i].data) > 0 }

// Size is the most numbers that are wanted of one result.
func (c *Call) Size() int { return c.size }

// Number is the argument for parameter i.
func (c *Call) Number(i int) float64 { return c.args[i].numbers()[0] }

// Whole is the argument for parameter i.
func (c *Call) Whole(i int) int { return int(c.Number(i)) }

// Vector is a copy of the argument for parameter i.
func (c *Call) Vector(i int) []float64 {
	numbers := c.args[i].numbers()
	vector := make([]float64, len(numbers))
	copy(vector, numbers)
	return vector
}

// Wholes is a copy of the argument for parameter i.
func (c *Call) Wholes(i int) []int {
	numbers := c.args[i].numbers()
	wholes := make([]int, len(numbers))
	for k, x := range numbers {
		wholes[k] = int(x)
	}
	return wholes
}

// Matrix is a copy of the argument for parameter i.
func (c *Call) Matrix(i int) [][]float64 {
	numbers := c.Vector(i)
	lengths := c.args[i].lengths()
	rows := make([][]float64, len(lengths))
	for k := range rows {
		length := int(lengths[k])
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
func (c *Call) PutNumber(x float64) { c.room(1)[0] = x }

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
	room := c.room(2 + kept + c.size - left)
	room[0] = float64(len(rows))
	room[1] = float64(kept)
	numbers := room[2+kept:]
	for i, row := range rows[:kept] {
		room[2+i] = float64(len(row))
		numbers = numbers[copy(numbers, row):]
	}
}

// PutNumbers sends some, without their count. Many are sent with no copy.
func (c *Call) PutNumbers(numbers []float64) {
	if len(numbers) <= gathered {
		copy(c.room(len(numbers)), numbers)
		return
	}
	c.flush()
	send(numbers)
}

// Results are gathered until there are so many, since each call of the host is slow.
const gathered = 4096

// room is where the next numbers to be sent are to be written.
func (c *Call) room(count int) []float64 {
	if len(c.pending)+count > cap(c.pending) {
		c.flush()
		if count > cap(c.pending) {
			c.pending = make([]float64, 0, max(count, gathered))
		}
	}
	from := len(c.pending)
	c.pending = c.pending[:from+count]
	return c.pending[from:]
}

func (c *Call) flush() {
	send(c.pending)
	c.pending = c.pending[:0]
}

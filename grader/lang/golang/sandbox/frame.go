package sandbox

import (
	"encoding/binary"
	"errors"
	"math"

	"mcgrade/grader/call"
	"mcgrade/grader/draw"
)

// An order is a job as a worker gets it.
type order struct {
	// Input is the floats that the guest reads: a head, and then for each
	// parameter whether it is shared, how many floats follow, and its values.
	// A value is its counts of rows and of numbers, the rows' lengths, and the numbers.
	Input    []byte
	Given    map[int]call.Given // by parameter
	Seed     uint64
	Draws    int
	Sequence bool
	Results  int // the most numbers in a result, over all the calls
	MaxFrame int
}

func orderOf(job Job) order {
	r := job.Request
	o := order{Given: map[int]call.Given{}, Seed: r.Seed, Draws: r.Draws, Sequence: r.Sequence, Results: r.Calls * r.Size}
	// A matrix may have as many rows as numbers, and each has its length.
	const lengths, record = 2, 1024
	o.MaxFrame = 8 * (r.Calls*len(job.Out)*(2*r.Size+lengths) + record)
	put := func(counts ...int) {
		for _, k := range counts {
			o.Input = appendFloat(o.Input, float64(k))
		}
	}
	put(job.Entry, r.Calls, r.ForkAt, r.Size, len(r.Args))
	for i, values := range r.Args {
		shared, length := 0, 0
		if len(values) == 1 {
			shared = 1
		}
		for _, v := range values {
			length += 2 + len(v.Rows) + len(v.Data)
		}
		put(shared, length)
		for _, v := range values {
			put(len(v.Rows), len(v.Data))
			put(v.Rows...)
			for _, x := range v.Data {
				o.Input = appendFloat(o.Input, x)
			}
		}
		if values[0].Given != nil {
			o.Given[i] = values[0].Given
		}
	}
	return o
}

func appendFloat(data []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
}

// A frame is the floats that a guest sends: each result of each call, and then
// the record of draws. Anything less is not a result, however the guest exited.
type frame struct {
	data   []byte
	broken bool
}

var errFrame = errors.New("the result frame is incomplete or malformed")

func (f *frame) numbers(count int) []float64 {
	if count < 0 || count > len(f.data)/8 {
		f.broken = true
		return nil
	}
	return f.appendNumbers(make([]float64, 0, count), count)
}

func (f *frame) appendNumbers(numbers []float64, count int) []float64 {
	for i := range count {
		numbers = append(numbers, math.Float64frombits(binary.LittleEndian.Uint64(f.data[8*i:])))
	}
	f.data = f.data[8*count:]
	return numbers
}

func (f *frame) number() float64 {
	if len(f.data) < 8 {
		f.broken = true
		return 0
	}
	bits := binary.LittleEndian.Uint64(f.data)
	f.data = f.data[8:]
	return math.Float64frombits(bits)
}

// count reads a whole number from 0 to most.
func (f *frame) count(most int) int {
	k := call.Count(f.number())
	if k < 0 || k > most {
		f.broken = true
		return 0
	}
	return k
}

func (f *frame) value(t call.Type, size int) call.Value {
	if t == call.Number || t == call.Whole {
		return call.NumberOf(f.number())
	}
	v := call.Value{Len: f.count(math.MaxInt)}
	if t != call.Matrix {
		v.Data = f.numbers(min(v.Len, size))
		return v
	}
	v.Rows = make([]int, f.count(min(v.Len, size, len(f.data)/8)))
	// The rows are measured first, so that their numbers are allocated once.
	ahead := *f
	total := 0
	for i := range v.Rows {
		v.Rows[i] = ahead.count(min(size-total, len(ahead.data)/8-1))
		ahead.data = ahead.data[8*v.Rows[i]:]
		total += v.Rows[i]
	}
	if ahead.broken {
		f.broken = true
		return v
	}
	v.Data = make([]float64, 0, total)
	for _, length := range v.Rows {
		f.number()
		v.Data = f.appendNumbers(v.Data, length)
	}
	return v
}

func parseFrame(data []byte, job Job) (call.Reply, error) {
	f := &frame{data: data}
	reply := call.Reply{Results: map[string][]call.Value{}}
	for range job.Request.Calls {
		for _, out := range job.Out {
			reply.Results[out.Name] = append(reply.Results[out.Name], f.value(out.Type, job.Request.Size))
		}
	}
	if strayed := f.count(1) == 1; strayed {
		reply.Forbidden = &call.Offence{
			Kind: "forbidden randomness",
			What: "draws from a generator made with mc.NewRand",
			Hint: "make every draw on the r that is passed in",
		}
	}
	record := &reply.Draws
	record.Total = f.count(math.MaxInt)
	for kind := range record.Evicted {
		record.Evicted[kind] = f.count(record.Total)
	}
	for range f.count(draw.MaxTallies) {
		made := draw.Call{Kind: draw.Kind(f.count(int(draw.Kinds) - 1)), A: f.number(), B: f.number()}
		record.Tallies = append(record.Tallies, draw.Tally{Call: made, Count: f.count(record.Total)})
	}
	if f.broken || len(f.data) > 0 || len(record.Tallies) == 0 {
		return call.Reply{}, errFrame
	}
	return reply, nil
}

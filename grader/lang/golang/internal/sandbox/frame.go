package sandbox

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"mcgrade/grader/call"
	"mcgrade/grader/draw"
)

// An order is a job as a worker gets it.
type order struct {
	// Input is the floats that the guest reads: a head, and then for each
	// parameter how many floats follow, and its values: one for all the calls, or one for each.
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
	if job.Out == nil {
		o.MaxFrame += 8 * maxObjectFrame(r)
	}
	put := func(counts ...int) {
		for _, k := range counts {
			o.Input = appendFloat(o.Input, float64(k))
		}
	}
	// Room for a few more numbers saves copying a long argument for the short ones after it.
	const spare = 256
	put(job.Entry, r.Calls, r.ForkAt, r.Size, len(r.Args))
	for i, values := range r.Args {
		length := 0
		for _, v := range values {
			length += 2 + len(v.Rows) + len(v.Data)
		}
		put(length)
		o.Input = slices.Grow(o.Input, 8*(length+spare))
		for _, v := range values {
			put(len(v.Rows), len(v.Data))
			put(v.Rows...)
			for _, x := range v.Data {
				o.Input = appendFloat(o.Input, x)
			}
		}
		if len(values) > 0 && values[0].Given != nil {
			o.Given[i] = values[0].Given
		}
	}
	return o
}

func appendFloat(data []byte, x float64) []byte {
	return binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
}

var errFrame = errors.New("the result frame is incomplete or malformed")

// parseFrame reads the floats that a guest sends: each result of each call, and
// then the record of draws. Anything less is not a result, however the guest exited.
func parseFrame(data []byte, job Job) (call.Reply, error) {
	f := call.NewFrame(data)
	var reply call.Reply
	if job.Out == nil {
		reply.Objects = readObjects(f, job.Request)
	} else {
		reply.Results = readResults(f, job)
	}
	if strayed := f.Count(1) == 1; strayed {
		reply.Forbidden = &call.Offence{
			Kind: call.ForbiddenRandomness,
			What: "draws from a generator made with mc.NewRand",
			Hint: "make every draw on the r that is passed in",
		}
	}
	record := &reply.Draws
	record.Total = f.Count(math.MaxInt)
	for kind := range record.Evicted {
		record.Evicted[kind] = f.Count(record.Total)
	}
	for range f.Count(draw.MaxTallies) {
		record.Tallies = append(record.Tallies, draw.Tally{Call: f.Draw(), Count: f.Count(record.Total)})
	}
	if f.Broken() || f.Left() > 0 || len(data)%8 != 0 || len(record.Tallies) == 0 {
		return call.Reply{}, errFrame
	}
	return reply, nil
}

func readResults(f *call.Frame, job Job) map[string][]call.Value {
	results := map[string][]call.Value{}
	columns := make([][]call.Value, len(job.Out))
	for k, out := range job.Out {
		columns[k] = make([]call.Value, job.Request.Calls)
		results[out.Name] = columns[k]
	}
	for i := range job.Request.Calls {
		for k := range columns {
			columns[k][i] = f.Value(job.Out[k].Type, job.Request.Size)
		}
	}
	return results
}

package rejection

// Indexes are a rising list of them. There may be millions, and most such lists
// are evenly spaced, so a list is written out only once it is not.
type indexes struct {
	count       int
	first, step int32
	listed      []int32
}

func (ix *indexes) at(i int) int32 {
	if ix.listed != nil {
		return ix.listed[i]
	}
	return ix.first + int32(i)*ix.step
}

// spacing is the step from each to the next, or 0 if that varies.
func (ix *indexes) spacing() int32 {
	if ix.listed != nil {
		return 0
	}
	return ix.step
}

// add appends so many, a step apart.
func (ix *indexes) add(first, step int32, count int) {
	if ix.count == 0 {
		ix.first = first
		ix.step = step
	}
	if ix.listed == nil && (step != ix.step || first != ix.at(ix.count)) {
		listed := make([]int32, ix.count)
		for i := range listed {
			listed[i] = ix.at(i)
		}
		ix.listed = listed
	}
	for i := 0; ix.listed != nil && i < count; i++ {
		ix.listed = append(ix.listed, first+int32(i)*step)
	}
	ix.count += count
}

package report

// A Panel is the figures of one case.
type Panel struct {
	Case    string
	Lost    bool // the case lost marks
	Figures []Figure
}

// A Figure is the data of a plot.
type Figure struct {
	Title, Caption string
	XLabel, YLabel string
	Categories     []string // names for x = 0, 1, ..., if x is not a number
	FromZero       bool     // the y axis starts at 0
	Series         []Series
}

// A Series is one layer of a figure.
type Series struct {
	Label string
	Role  Role
	X, Y  []float64
	Width float64 // of each bar, in units of x
}

// A Role says what a series shows. Each is drawn in its own pattern as well as
// its own colour.
type Role int

// The roles of a series.
const (
	Bars       Role = iota // what was observed, as bars
	Points                 // what was observed, as points
	Curve                  // what was observed, as a line
	Above                  // a function that should lie over the truth
	Below                  // one that should lie under it
	Truth                  // what was expected, as a line
	TruthMarks             // what was expected, at single points
	Limit                  // the edge of what is allowed
	Fault                  // the outline of a region that is wrong
)

package html

import (
	"bytes"
	"fmt"
	"html/template"
	"image/color"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"mcgrade/grader/report"
)

// A look is how a role is drawn, and its key in the legend under the plot.
type look struct {
	colour color.RGBA
	dashes []vg.Length
	Key    string
	Class  string
}

var (
	ink    = color.RGBA{0x1b, 0x1f, 0x24, 0xff}
	blue   = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	pale   = color.RGBA{0xa8, 0xcf, 0xe8, 0xff}
	green  = color.RGBA{0x00, 0x7a, 0x58, 0xff}
	orange = color.RGBA{0xc4, 0x4e, 0x00, 0xff}
	purple = color.RGBA{0x9b, 0x3f, 0x9b, 0xff}

	looks = map[report.Role]look{
		report.Bars:       {pale, nil, "▮", "pale"},
		report.Points:     {blue, nil, "●", "blue"},
		report.Curve:      {blue, nil, "——", "blue"},
		report.Above:      {blue, []vg.Length{6, 2}, "– –", "blue"},
		report.Below:      {green, []vg.Length{1.5, 2}, "····", "green"},
		report.Truth:      {ink, nil, "——", "ink"},
		report.TruthMarks: {ink, nil, "×", "ink"},
		report.Limit:      {orange, []vg.Length{10, 4}, "— —", "orange"},
		report.Fault:      {orange, nil, "◆", "orange"},
		report.Miss:       {orange, []vg.Length{2, 1.5}, "- - -", "orange"},
		report.OtherFault: {purple, nil, "◆", "purple"},
	}
)

const plotWidth, plotHeight = 250, 170

// svg draws a figure as an element to be set inline.
func svg(f report.Figure) (template.HTML, error) {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text = f.XLabel
	p.Y.Label.Text = f.YLabel
	// A fault is drawn first, so that it lies under the curves that bound it.
	layers := slices.Clone(f.Series)
	slices.SortStableFunc(layers, func(a, b report.Series) int { return depth(a) - depth(b) })
	for _, s := range layers {
		if len(s.X) == 0 {
			continue
		}
		layer, err := layerOf(s)
		if err != nil {
			return "", err
		}
		p.Add(layer)
	}
	if f.FromZero {
		p.Y.Min = 0
	}
	if f.Categories != nil {
		p.X.Min = -0.6
		p.X.Max = float64(len(f.Categories)) - 0.4
	}
	styleAxis(&p.X, f.Categories)
	styleAxis(&p.Y, nil)
	if f.Counts {
		ticks := slices.DeleteFunc(roundTicks(p.Y.Min, p.Y.Max), func(t plot.Tick) bool { return t.Value != math.Round(t.Value) })
		p.Y.Tick.Marker = plot.ConstantTicks(ticks)
	}

	canvas := vgsvg.New(plotWidth, plotHeight)
	p.Draw(draw.Crop(draw.New(canvas), 2, -4, 2, -4))
	var out bytes.Buffer
	if _, err := canvas.WriteTo(&out); err != nil {
		return "", err
	}
	// The library escapes all text, so the result is safe to set as it is.
	return template.HTML(compact(out.String())), nil
}

func isFault(s report.Series) bool { return s.Role == report.Fault || s.Role == report.OtherFault }

// tint is a quarter as opaque as c, so that curves show through it. Scaling by a power
// of two lets the library recover c exactly, and so the theme still finds it.
func tint(c color.RGBA) color.Color {
	const scale = 64
	return color.RGBA64{R: scale * uint16(c.R), G: scale * uint16(c.G), B: scale * uint16(c.B), A: scale * uint16(c.A)}
}

func depth(s report.Series) int {
	if isFault(s) {
		return 0
	}
	return 1
}

func layerOf(s report.Series) (plot.Plotter, error) {
	look := looks[s.Role]
	var points plotter.XYs
	for i, x := range s.X {
		if y := s.Y[i]; s.Role == report.Bars {
			// All the bars are one outline, a twentieth the size of a shape for each.
			left := x - s.Width/2
			right := x + s.Width/2
			points = append(points, plotter.XYs{{X: left}, {X: left, Y: y}, {X: right, Y: y}, {X: right}}...)
		} else {
			points = append(points, plotter.XY{X: x, Y: y})
		}
	}
	switch s.Role {
	case report.Bars, report.Fault, report.OtherFault:
		shape, err := plotter.NewPolygon(points)
		if err != nil {
			return nil, err
		}
		shape.Color = look.colour
		shape.LineStyle = draw.LineStyle{}
		if isFault(s) {
			// The outline keeps a thin region in sight.
			shape.Color = tint(look.colour)
			shape.LineStyle = draw.LineStyle{Color: shape.Color, Width: 3}
		}
		return shape, nil
	case report.Points, report.TruthMarks:
		return marks{points, s.Role == report.TruthMarks}, nil
	}
	style := draw.LineStyle{Color: look.colour, Width: 1.3, Dashes: look.dashes}
	if len(points) > manyPoints {
		style.Width = 0.7
	}
	return line{points, style, s.Segments}, nil
}

// manyPoints is the number of points past which they are drawn finely.
const manyPoints = 200

// A line is drawn as one path, even if it is in segments.
type line struct {
	plotter.XYs
	style    draw.LineStyle
	segments bool
}

func (l line) DataRange() (xmin, xmax, ymin, ymax float64) { return plotter.XYRange(l) }

func (l line) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	var path vg.Path
	for i, xy := range l.XYs {
		at := vg.Point{X: toX(xy.X), Y: toY(xy.Y)}
		if i == 0 || l.segments && i%2 == 0 {
			path.Move(at)
		} else {
			path.Line(at)
		}
	}
	c.SetLineStyle(l.style)
	c.Stroke(path)
}

// marks is a scatter plot of dots or crosses, drawn as one path to keep the page small.
type marks struct {
	plotter.XYs
	crosses bool
}

func (m marks) DataRange() (xmin, xmax, ymin, ymax float64) { return plotter.XYRange(m) }

func (m marks) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	size := min(vg.Length(60/float64(len(m.XYs))+1), 3)
	radius := vg.Length(2)
	if len(m.XYs) > manyPoints {
		radius = 1
	}
	var path vg.Path
	for _, xy := range m.XYs {
		x := toX(xy.X)
		y := toY(xy.Y)
		if !m.crosses {
			path.Move(vg.Point{X: x + radius, Y: y})
			path.Arc(vg.Point{X: x, Y: y}, radius, 0, 2*math.Pi)
			continue
		}
		for _, slope := range []vg.Length{size, -size} {
			path.Move(vg.Point{X: x - size, Y: y - slope})
			path.Line(vg.Point{X: x + size, Y: y + slope})
		}
	}
	if m.crosses {
		c.SetLineStyle(draw.LineStyle{Color: ink, Width: 0.9})
		c.Stroke(path)
		return
	}
	c.SetColor(blue)
	c.Fill(path)
}

// styleAxis gives an axis a little margin, our font, and ticks that are worked out once.
func styleAxis(axis *plot.Axis, categories []string) {
	if math.IsInf(axis.Min, 0) {
		axis.Min = 0
		axis.Max = 1
	}
	margin := max((axis.Max-axis.Min)*0.03, math.Abs(axis.Max)*1e-6, 1e-12)
	axis.Max += margin
	if axis.Min != 0 {
		axis.Min -= margin
	}
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: 9}
	axis.Label.TextStyle.Font = face
	axis.Tick.Label.Font = face
	axis.Tick.Label.Handler = measuredText{Handler: plot.DefaultTextHandler, boxes: map[string]textBox{}}
	axis.Padding = 0
	axis.Tick.Length = 3
	var ticks plot.ConstantTicks
	for i, name := range categories {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: strings.Replace(name, "(", "\n(", 1)})
		axis.Tick.Label.Font.Size = 7.5
	}
	if categories == nil {
		ticks = roundTicks(axis.Min, axis.Max)
	}
	axis.Tick.Marker = ticks
}

// measuredText measures each line of one font once, where the library would many times.
type measuredText struct {
	text.Handler
	boxes map[string]textBox
}

type textBox struct{ width, height, depth vg.Length }

func (m measuredText) Box(line string, face font.Font) (width, height, depth vg.Length) {
	box, isKnown := m.boxes[line]
	if !isKnown {
		box.width, box.height, box.depth = m.Handler.Box(line, face)
		m.boxes[line] = box
	}
	return box.width, box.height, box.depth
}

// roundTicks steps by 1, 2 or 5 times a power of ten. The library's own search
// for ticks takes longer than drawing the plot.
func roundTicks(lo, hi float64) []plot.Tick {
	step := math.Pow(10, math.Floor(math.Log10((hi-lo)/6)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (hi-lo)/step > 6 {
			step *= factor
		}
	}
	var ticks []plot.Tick
	for k := math.Ceil(lo / step); k*step <= hi; k++ {
		ticks = append(ticks, plot.Tick{Value: k * step, Label: strconv.FormatFloat(k*step+0, 'g', 8, 64)})
	}
	return ticks
}

// textStyle starts with plain text, which lets a search skip the long paths.
var textStyle = regexp.MustCompile(`style="font-family:[^"]*(font-size:[\d.]+px)[^"]*"`)

// themed puts the style sheet's name for each colour in its place, so that the plots have a dark style too.
var themed = func() *strings.Replacer {
	pairs := []string{":#000000", ":var(--ink)"}
	for _, l := range looks {
		pairs = append(pairs, fmt.Sprintf(":#%02X%02X%02X", l.colour.R, l.colour.G, l.colour.B), ":var(--"+l.Class+")")
	}
	return strings.NewReplacer(pairs...)
}()

// compact drops the XML prolog, and leaves size, type and colour to the page's style sheet.
func compact(document string) string {
	_, body, _ := strings.Cut(document, "<svg")
	_, body, _ = strings.Cut(body, ">")
	open := `<svg role="presentation" viewBox="0 0 ` + strconv.Itoa(plotWidth) + " " + strconv.Itoa(plotHeight) + `">`
	return open + themed.Replace(textStyle.ReplaceAllString(body, `style="$1"`))
}

// Package chart draws charts as PNG or SVG. It is the only package that imports
// gonum's plot, and it imports no other package of this module.
package chart

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"iter"
	"math/big"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Population is a chart of population against generation.
type Population struct {
	Title string
	// Samples yields generations, in rising order, with their populations. Neither may be
	// negative. It is run twice and nothing is kept of it, so it may be of any length.
	Samples iter.Seq2[*big.Int, *big.Int]
	// LogLog asks for logarithmic axes. A population that spans three decades gets them anyway.
	LogLog bool
}

const (
	width, height = 10 * vg.Inch, 6 * vg.Inch
	margin        = vg.Inch / 5
	// maxDots is how many samples can each be marked before the marks run together.
	maxDots = 100
)

var (
	lineColour = color.RGBA{R: 0x1f, G: 0x5f, B: 0xb4, A: 0xff}
	gridColour = color.Gray{Y: 0xe0}
)

// Write draws the chart in a format, "png" or "svg".
func (c Population) Write(w io.Writer, format string) error {
	if format != "png" && format != "svg" {
		return fmt.Errorf("cannot draw a chart as %q; the formats are png and svg", format)
	}
	x, y, err := c.axes()
	if err != nil {
		return err
	}
	p := newPlot(c.Title, x, y)
	line, dots, err := plotter.NewLinePoints(thin(c.Samples, x, y))
	if err != nil {
		return err
	}
	line.Color, line.Width = lineColour, vg.Points(1.25)
	dots.Color, dots.Shape = lineColour, draw.CircleGlyph{}
	if p.Add(line); dots.Len() <= maxDots {
		p.Add(dots)
	}
	canvas, err := draw.NewFormattedCanvas(width, height, format)
	if err != nil {
		return err
	}
	page := draw.New(canvas)
	page.SetColor(color.White)
	page.Fill(page.Path())
	p.Draw(draw.Crop(page, margin, -margin, margin, -margin))
	_, err = canvas.WriteTo(w)
	return err
}

// axes goes through the samples, to find the axes that suit them.
func (c Population) axes() (x, y axis, err error) {
	var generations, populations extent
	var second *big.Int
	for generation, population := range c.Samples {
		if generation.Sign() < 0 || population.Sign() < 0 {
			return x, y, fmt.Errorf("cannot chart a population of %v at generation %v", population, generation)
		}
		if generations.least != nil && second == nil {
			second = new(big.Int).Set(generation)
		}
		generations.add(generation)
		populations.add(population)
	}
	if generations.least == nil {
		return x, y, errors.New("there are no samples to chart")
	}
	const severalDecades = 3
	if second == nil || populations.leastPositive == nil || !c.LogLog && populations.decades() < severalDecades {
		return linearAxis("generation", generations), linearAxis("population", populations), nil
	}
	return logGenerationAxis(generations, second), logPopulationAxis(populations), nil
}

func newPlot(title string, x, y axis) *plot.Plot {
	sans := func(points float64) font.Font {
		return font.Font{Typeface: "Liberation", Variant: "Sans", Size: vg.Points(points)}
	}
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = title, sans(15), margin/2
	for drawn, a := range map[*plot.Axis]axis{&p.X: x, &p.Y: y} {
		drawn.Min, drawn.Max = a.ends()
		drawn.Label.Text, drawn.Label.TextStyle.Font, drawn.Label.Padding = a.label, sans(13), margin/2
		drawn.Tick.Marker, drawn.Tick.Label.Font = a.ticks, sans(11)
	}
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = gridColour, gridColour
	p.Add(grid)
	return p
}

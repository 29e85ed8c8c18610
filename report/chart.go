package report

import "fmt"

// What is known of a sampled input.
const (
	GapOutside = '.' // it breaks a precondition
	GapOpen    = '#' // two results that do not count as the same are allowed
	GapUnseen  = 'o' // no two such results were found
)

// A Gap is a grid of inputs. Every axis runs from First, in steps of Step.
type Gap struct {
	Axes    []string `json:"axes"` // the parameters: across, then upwards
	First   int64    `json:"first"`
	Step    int64    `json:"step"`
	Rows    []string `json:"rows"` // from the bottom, with a character for each input
	Witness []int64  `json:"witness"`
}

// A chart is a Gap in pixels, from the top left of its grid.
type chart struct {
	ViewWidth, ViewHeight int
	Paths                 map[string]string // the squares of each class
	Labels                []chartLabel
	X, Y                  int // of the witness
}

type chartLabel struct {
	X, Y         int
	Text, Anchor string
	Upright      bool
}

const (
	square      = 14
	labelStride = 4
)

// Chart returns the drawing of the finding's gap, or nil.
func (c card) Chart() *chart {
	g := c.Gap
	if g == nil {
		return nil
	}
	width, height := square*len(g.Rows[0]), square*len(g.Rows)
	out := &chart{ViewWidth: width + 84, ViewHeight: height + 46, Paths: map[string]string{}, Y: height / 2}
	classes := map[rune]string{GapOpen: "open", GapUnseen: "unseen", GapOutside: "outside"}
	for y, row := range g.Rows {
		for x, state := range row {
			left, top := x*square, height-(y+1)*square
			out.Paths[classes[state]] += fmt.Sprintf("M%d %dh%[3]dv%[3]dh-%[3]dz", left, top, square-1)
		}
	}
	place := func(n int64) int { return int((n-g.First)*square/g.Step) + square/2 }
	flat := len(g.Axes) == 1
	for i := range int64(len(g.Rows[0])) {
		if n := g.First + i*g.Step; n/g.Step%labelStride == 0 {
			text := fmt.Sprintf("%g", float64(n))
			out.Labels = append(out.Labels, chartLabel{X: place(n), Y: height + 13, Text: text, Anchor: "middle"})
			if !flat {
				out.Labels = append(out.Labels, chartLabel{X: -5, Y: height - place(n) + 4, Text: text, Anchor: "end"})
			}
		}
	}
	out.X = place(g.Witness[0])
	out.Labels = append(out.Labels, chartLabel{X: width / 2, Y: height + 30, Text: g.Axes[0], Anchor: "middle"})
	if !flat {
		out.Y = height - place(g.Witness[1])
		upright := chartLabel{X: -height / 2, Y: -52, Text: g.Axes[1], Anchor: "middle", Upright: true}
		out.Labels = append(out.Labels, upright)
	}
	return out
}

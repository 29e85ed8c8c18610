package report

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// drawings returns the report's arguments as the page shows them.
func (r *Report) drawings() (all []drawing) {
	for k, a := range r.Arguments {
		if len(a.Steps) == 0 {
			continue
		}
		d := draw(a, k)
		for _, result := range r.Results {
			i := slices.IndexFunc(a.Steps, func(s Step) bool { return s.Name == cmp.Or(result.Subject, SpecNode) })
			if result.File == a.File && i >= 0 && (result.Check == verdict.Step || result.Check == verdict.Conclusion) {
				d.Boxes[i].Result = result
			}
		}
		all = append(all, d)
	}
	return all
}

// A drawing is an argument laid out in rows, each step below those that it rests on.
type drawing struct {
	Argument
	Width, Height int
	Boxes         []box
	Curves        []curve
}

// Key returns the tints that the drawing has.
func (d drawing) Key() []tint {
	return slices.DeleteFunc(slices.Clone(tints), func(t tint) bool {
		return !slices.ContainsFunc(d.Boxes, func(b box) bool { return b.Tint == t })
	})
}

type box struct {
	Step
	Result     Result
	ID         string
	X, Y, W, H int // X is its middle, and Y its top
	Lines      []string
	Tint       tint
}

// Left returns where the box starts.
func (b box) Left() int { return b.X - b.W/2 }

type curve struct {
	Path, Label string
	X, Y        int // of the label
	Dashed      bool
}

// Sizes in pixels.
const (
	boxHeight   = 56
	rowHeight   = 112
	boxGap      = 36
	letterWidth = 8
	margin      = 40
)

func draw(a Argument, number int) drawing {
	d := drawing{Argument: a}
	for i, s := range a.Steps {
		b := box{Step: s, ID: fmt.Sprintf("a%ds%d", number, i), H: boxHeight, Lines: s.caption(), Tint: s.tint()}
		for _, line := range b.Lines {
			b.W = max(b.W, letterWidth*(utf8.RuneCountInString(line)+2))
		}
		d.Boxes = append(d.Boxes, b)
	}
	arrows := a.arrows()
	supports := slices.DeleteFunc(slices.Clone(arrows), func(w arrow) bool { return w.kind == core.Hypothesis })
	rows := rowsOf(len(a.Steps), supports)
	widths := make([]int, len(rows))
	for y, row := range rows {
		for _, i := range row {
			widths[y] += d.Boxes[i].W + boxGap
		}
	}
	d.Width, d.Height = slices.Max(widths)+2*margin, len(rows)*rowHeight
	// From the bottom up, a row is in the order of the steps that use its own.
	for y, row := range slices.Backward(rows) {
		pull := map[int]int{}
		for _, i := range row {
			users := slices.DeleteFunc(slices.Clone(supports), func(w arrow) bool { return w.from != i })
			for _, w := range users {
				pull[i] += d.Boxes[w.to].X / len(users)
			}
		}
		slices.SortStableFunc(row, func(i, j int) int { return cmp.Compare(pull[i], pull[j]) })
		x, slack := margin, (d.Width-2*margin-widths[y])/(len(row)+1)
		for _, i := range row {
			b := &d.Boxes[i]
			b.X, b.Y = x+slack+(b.W+boxGap)/2, y*rowHeight+margin/2
			x += slack + b.W + boxGap
		}
	}
	for _, w := range arrows {
		d.Curves = append(d.Curves, join(d.Boxes[w.from], d.Boxes[w.to], w))
	}
	return d
}

// rowsOf puts each of n steps as low as it can go and be above all that use it. The arrows have no cycle.
func rowsOf(n int, arrows []arrow) [][]int {
	height := make([]int, n)
	for range n {
		for _, w := range arrows {
			height[w.from] = max(height[w.from], height[w.to]+1)
		}
	}
	rows := make([][]int, slices.Max(height)+1)
	for i, h := range height {
		rows[len(rows)-1-h] = append(rows[len(rows)-1-h], i)
	}
	return rows
}

func join(from, to box, w arrow) curve {
	path := func(points ...any) string { return fmt.Sprintf("M%d %dC%d %d %d %d %d %d", points...) }
	if w.kind == core.Hypothesis { // back up, round the side that is nearer
		side := cmp.Or(cmp.Compare(to.X, from.X), 1)
		x1, y1, x2, y2 := from.X+side*from.W/2, from.Y+boxHeight/2, to.X+side*to.W/2, to.Y+boxHeight/2
		return curve{Path: path(x1, y1, x2+side*margin, y1, x2+side*margin, y2, x2, y2), Dashed: true}
	}
	// Arrows arrive apart, each on the side that it comes from.
	x1, y1, y2 := from.X, from.Y+boxHeight, to.Y
	x2, bend := to.X+max(-to.W/3, min(to.W/3, (from.X-to.X)/5)), (y2-y1)/2
	down := path(x1, y1, x1, y1+bend, x2, y2-bend, x2, y2)
	return curve{Path: down, Label: w.label(), X: (x1 + x2) / 2, Y: y1 + bend + 4}
}

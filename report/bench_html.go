package report

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/tightspec/tightspec/report/cost"
)

// HTML writes the measurement as one page that needs no other file.
func (b Bench) HTML(w io.Writer) error {
	return writePage(w, struct {
		Bench
		Headline []string
		Sections []section
		Plots    []plot
		Bars     []bar
		Outcomes []cost.Outcome
		Findings []card
		Remarks  []kindOfRemark
	}{
		Bench:    b,
		Headline: b.totals(),
		Sections: slices.DeleteFunc(b.sections(), func(s section) bool { return s.Title == "Totals" }),
		Plots:    b.plots(),
		Bars:     b.bars(),
		Outcomes: cost.Outcomes(),
		Findings: cards(b.findings(), nil),
		Remarks:  b.remarks(),
	}, "bench.html.tmpl")
}

// A plot has a point for each function with both sides. Coordinates run from 0 to plotSize, from the top left.
type plot struct {
	Title  string
	Ticks  []tick
	Points []point
}

const plotSize = 300

type tick struct {
	X, Y  float64
	Label string
}

type point struct {
	X, Y       float64
	Label      string
	Outcome    cost.Outcome
	Determined bool
}

func (b Bench) plots() []plot {
	lines := b.plot("Lines", 2, func(n float64) string { return fmt.Sprint(n) }, func(r cost.Row) (float64, float64) {
		return float64(r.Tests.Lines), float64(r.Proof.Lines())
	})
	time := b.plot("Time", 100, duration, func(r cost.Row) (float64, float64) {
		sums := cost.Sum([]cost.Row{r})
		return sums.Tests.Time, sums.Proofs.Time
	})
	return slices.DeleteFunc([]plot{lines, time}, func(p plot) bool { return p.Points == nil })
}

// plot puts proof cost against test cost on equal logarithmic axes, with a tick at each power of base.
func (b Bench) plot(title string, base float64, unit func(float64) string,
	costs func(cost.Row) (tests, proof float64)) plot {
	p := plot{Title: title}
	power := func(v float64) float64 { return math.Log2(v) / math.Log2(base) }
	low, high := math.Inf(1), math.Inf(-1)
	for _, r := range b.Rows {
		if r.Tests == nil || r.Proof == nil {
			continue
		}
		if x, y := costs(r); x > 0 && y > 0 {
			label := fmt.Sprintf("%s: tests %s, proof %s (%s)", b.label(r), unit(x), unit(y), r.Outcome)
			p.Points = append(p.Points, point{power(x), power(y), label, r.Outcome, r.IsDetermined()})
			low, high = min(low, math.Floor(power(min(x, y)))), max(high, math.Floor(power(max(x, y)))+1)
		}
	}
	place := func(power float64) float64 { return math.Round(plotSize * (power - low) / (high - low)) }
	for at := low; at <= high; at++ {
		p.Ticks = append(p.Ticks, tick{place(at), plotSize - place(at), unit(math.Pow(base, at))})
	}
	taken := map[[2]float64]float64{}
	for i, each := range p.Points {
		at := [2]float64{place(each.X), plotSize - place(each.Y)}
		// Points that coincide stand side by side.
		p.Points[i].X, p.Points[i].Y = at[0]+taken[at], at[1]
		taken[at] += 6
	}
	return p
}

// A bar is the share of a function's mutants that each side catches.
type bar struct {
	Label string
	Sides []share
}

type share struct {
	Side, Text string
	Percent    int
}

func (b Bench) bars() (bars []bar) {
	for _, r := range b.Rows {
		each := bar{Label: b.label(r)}
		for i, n := range []*int{testsCaught(r), proofCaught(r)} {
			if n != nil {
				percent := 100 * *n / max(r.Mutants.Total(), 1)
				each.Sides = append(each.Sides, share{[]string{"tests", "spec"}[i], caught(r, n), percent})
			}
		}
		if each.Sides != nil {
			bars = append(bars, each)
		}
	}
	return bars
}

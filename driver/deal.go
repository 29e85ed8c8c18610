package driver

import (
	"cmp"
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
)

// A dealer splits the jobs on Lake projects. Those on an island go where that does. Every other job has a topic: the
// name of a spec or of a theorem. A theorem goes to the same shard as the specs whose results it reads: see homes.
// A nil dealer gives out all jobs.
type dealer struct {
	shard   report.Shard
	islands islands
	owners  map[string]int // the shard of each topic, from 0
	turns   int            // the jobs with a topic so far, which all shards count alike
}

// divides reports whether the jobs at a place are dealt by topic.
func (d *dealer) divides(pos core.Pos) bool {
	_, isIsland := d.islands[pos.File]
	return !isIsland && readerOf(pos.File).divisible(pos.File)
}

// A bundle is topics that go together, with a guess at their cost.
type bundle struct {
	topics []string
	cost   int
}

// The cost of a function, where that of a theorem is 1, and of each theorem in its spec.
const functionCost, clauseCost = 10, 5

// costOf guesses the cost of a spec. One with laws or a circle needs whole second functions, and takes thrice as long.
func costOf(spec *core.Spec) int {
	cost := functionCost*len(spec.Functions) + clauseCost*len(spec.Theorems)
	if len(spec.Laws) > 0 || spec.Circle != nil {
		return 3 * cost
	}
	return cost
}

func (d *dealer) bundles(project Project) []*bundle {
	var all []*bundle
	of := map[string]*bundle{}
	join := func(cost int, topics ...string) {
		joined := &bundle{cost: cost}
		for _, topic := range topics {
			if b := of[topic]; b == nil {
				joined.topics, of[topic] = append(joined.topics, topic), joined
			} else if b != joined {
				joined.topics, joined.cost = append(joined.topics, b.topics...), joined.cost+b.cost
				lo.ForEach(b.topics, func(topic string, _ int) { of[topic] = joined })
				*b = bundle{}
			}
		}
		all = append(all, joined)
	}
	homes := homesIn(project)
	for _, declared := range project.Declarations {
		if reported(declared) && d.divides(declared.Pos) {
			sources := lo.Map(homes.sources(declared), func(s *core.Spec, _ int) string { return s.Name() })
			join(1, append(sources, declared.Name)...)
		}
	}
	for _, t := range project.unspecified {
		if d.divides(t.Result.Pos) {
			join(functionCost, t.Result.Function)
		}
	}
	for _, spec := range project.Specs {
		if d.divides(spec.Pos) {
			join(costOf(spec), spec.Name())
		}
	}
	return all
}

// newDealer gives each bundle in turn, the dearest first, to the shard that has least to do.
func newDealer(shard report.Shard, apart islands, project Project) *dealer {
	d := &dealer{shard: shard, islands: apart, owners: map[string]int{}}
	bundles := d.bundles(project)
	slices.SortStableFunc(bundles, func(a, b *bundle) int { return cmp.Compare(b.cost, a.cost) })
	loads := d.islandLoads(project, bundles)
	for _, b := range bundles {
		least := slices.Index(loads, slices.Min(loads))
		loads[least] += b.cost
		for _, topic := range b.topics {
			d.owners[topic] = least
		}
	}
	return d
}

// islandLoads guesses the cost of each shard's islands: a byte of them costs what one of the files of the bundles does.
func (d *dealer) islandLoads(project Project, bundles []*bundle) []int {
	divided := lo.FilterMap(project.leanFiles, func(f *read.File, _ int) (string, bool) {
		return f.Source().Path, !f.Elsewhere && d.divides(core.Pos{File: f.Source().Path})
	})
	cost, size := int64(lo.SumBy(bundles, func(b *bundle) int { return b.cost })), max(sizeOf(divided), 1)
	loads := make([]int, min(d.shard.Count, len(bundles)+len(d.islands)))
	for path, owner := range d.islands {
		loads[owner] += int(sizeOf([]string{path}) * cost / size)
	}
	return loads
}

// has reports whether a job is this shard's. One with a topic that is in no bundle goes to the first.
func (d *dealer) has(pos core.Pos, topic string) bool {
	if d == nil {
		return true
	}
	if d.divides(pos) {
		return d.owners[topic] == d.shard.Index-1
	}
	return !d.islands.isForeign(d.shard, pos.File)
}

// A dealtJob is a job of this shard. Its turn, if not 0, is its place among those of all shards.
type dealtJob[J any] struct {
	job  J
	pos  core.Pos
	turn int
}

// deal returns those of jobs that are this shard's.
func deal[J any](d *dealer, jobs []J, about func(J) (core.Pos, string)) (own []dealtJob[J]) {
	for _, job := range jobs {
		pos, topic := about(job)
		dealt := dealtJob[J]{job: job, pos: pos}
		if d != nil && d.divides(pos) {
			d.turns++
			dealt.turn = d.turns
		}
		if d.has(pos, topic) {
			own = append(own, dealt)
		}
	}
	return own
}

// eachDealt is Driver.each for jobs that were dealt. It shows the findings of each as they come.
func eachDealt[J any](ctx context.Context, d Driver, rep *report.Report, stage string, jobs []dealtJob[J],
	work func(J, *report.Report) error) {
	places := lo.Map(jobs, func(j dealtJob[J], _ int) core.Pos { return j.pos })
	d.each(ctx, rep, stage, places, func(i int, part *report.Report) error {
		err := work(jobs[i].job, part)
		part.Number(jobs[i].turn)
		d.Progress.Found(part.Results)
		return err
	})
}

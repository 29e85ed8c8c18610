package driver

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A reader is a front end: it turns one kind of file into a project. What depends
// on the kind of a file is a method of its reader, and what depends on where a spec
// came from is a method of its origin, or of its core.Notation.
type reader interface {
	traits() traits
	// claims reports whether a path is named like a file of this reader.
	claims(path string) bool
	// finds reports whether the walk of a folder takes a file that the reader claims.
	finds(path string) bool
	// strays returns an error for each file of settings that a walk met, and that would go unread.
	strays(w *walker) []*core.Error
	// read adds to project what files hold. What cannot be read, and notes on what was, go to rep.
	read(ctx context.Context, d Driver, rep *report.Report, files []string, options LeanOptions, project *Project)

	// unit names the group of files that are judged together with one, and so go to the same shard.
	unit(path string) string
	// divisible reports whether the unit of a file is worth splitting among shards: see dealer.
	divisible(path string) bool
	// sources returns the other files that reading one takes in, such as its includes or its settings.
	sources(path string) []string

	// confine makes a file in the copy of a commit take in only what is the commit's own.
	confine(ctx context.Context, b *base, path string) error
}

// The traits of a reader are what commands may take for granted of its files.
type traits struct {
	noun string // what a file is called in a message
	// selfContained says that a file holds all of one spec. It can then have an argument, and be restated in Lean.
	selfContained bool
	// audited says that a file holds proofs, which an audit can judge.
	audited bool
	// choosesTargets says that only some of a file's functions get a spec, and that others can be asked for by name.
	choosesTargets bool
	// slow says that a file is not worth reading on a mere chance.
	slow bool
}

// readers lists the front ends, in the order in which their specs are reported.
func readers() []reader { return []reader{specFiles{}, leanFiles{}} }

// readerOf returns the reader that claims a path. The first takes what none claims, such as a pipe.
func readerOf(path string) reader {
	all := readers()
	return all[max(0, slices.IndexFunc(all, func(r reader) bool { return r.claims(path) }))]
}

func traitsOf(path string) traits { return readerOf(path).traits() }

// isClaimed reports whether a path is named like a file of some reader.
func isClaimed(path string) bool { return readerOf(path).claims(path) }

// isInput reports whether the walk of a folder takes a file.
func isInput(path string) bool { return isClaimed(path) && readerOf(path).finds(path) }

func hasExtension(path, extension string) bool {
	return strings.EqualFold(filepath.Ext(path), extension)
}

// An origin is what the reader of a spec knows of it, and the spec does not hold.
type origin interface {
	// key returns all of it that bears on the spec's results.
	key() string
	// files returns those in which execute may ask Lean.
	files() []*read.File
	// annotate adds to the results of the checks what only the source can tell.
	annotate(results []verdict.Result)
	// execute runs the source itself: to check the reading that results rest on, and to settle what they leave open.
	execute(ctx context.Context, results []verdict.Result, selects func(check string) bool) ([]verdict.Result, error)
	// confirm has Lean's kernel judge results. Faults in the user's own proofs go to part.
	confirm(ctx context.Context, results []verdict.Result, o CertifyOptions, part *report.Report) (confirmation, error)

	// accepts reports which texts can be pasted into the source, and names the file if they go at the end of one.
	accepts(ctx context.Context, texts []string) (accepted []bool, file string, err error)

	// concerns reports whether a declaration of the project is one of the spec's functions or theorems.
	concerns(name string) bool
	// found reports whether the spec is one of those that the reader found, and that nobody wrote or named as such.
	found() bool
	// skipped reports whether the user's settings leave the spec out, unless it is asked for by name.
	skipped() bool
	// enlist puts the spec on the roster of bench.
	enlist(r *roster)
}

// A confirmation is what the kernel made of the results of a spec.
type confirmation struct {
	results      []verdict.Result
	certificates []string // Lean files with all that was proved
}

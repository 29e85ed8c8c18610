// Package driver takes a command from paths to a report, and the report to its files. It never prints.
//
// Load walks the paths, and hands each file to the reader that claims it. The
// readers are listed in front.go, and each has the files front_NAME*.go. Together
// they fill a Project with specs and with the results that reading gives, such as
// the axioms under each theorem. No command asks which reader a spec came from:
//
//   - The spec's core.Notation writes the text that is offered for pasting.
//   - Its origin annotates its results, runs a body that has no term, and has the kernel confirm a finding.
//   - The traits of its reader say which commands apply to the file.
//
// A command is a method of Driver, with a file of its own. It works on the specs
// in parallel, each with a report of its own, and joins those in order. So
// whatever the number of jobs, a report has the same entries in the same order,
// and bad input and a panic alike spoil only the file or the spec that they are in.
//
// The report on one spec is also what the cache keeps. Its key covers the spec,
// its origin, the solver and the flags; recall.go says when it is used.
//
// Files are replaced whole or not at all. Outputs keeps a report from replacing an
// input, and a Lean file of ours carries a checksum, so that an edited one stays.
package driver

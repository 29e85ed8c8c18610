// Package toolchain runs Lean on a user's file, with the toolchain and the Lake
// options that the file's project asks for, and never changes that project:
// Lake is only ever run in a mirror of it.
//
// A run has three steps. The nearest lean-toolchain file picks the Lean. Lake,
// in the mirror, gives the file's setup: its options and its compiled imports.
// Then a Program, which is Lean code of ours compiled once into the cache,
// elaborates the file under that setup and answers in JSON.
//
// The tests are run with one version of Lean. On any other, TightspecVersion.lean makes
// up for what differs, and an optional module that still does not compile is left out
// (untested.go). Or the project is built anew with the tested version (rebuild.go).
//
// Starting Lean costs more than a small file does, so work is saved in three ways.
// A process keeps its files, for further questions about them. It takes several
// files in turn, and imports what they share once (TightspecImport.lean).
// And an answer is cached under a hash of the toolchain, the program,
// the file and its compiled imports. The last two hold only for a file that the program
// reports as sealed, since any other may read or change what the hash does not cover.
//
// Its errors are of three kinds. A *core.Error is the user's to mend, and says
// how. A *Stopped means that Lean did not finish, so nothing is known. Any
// other is a failure of this tool, or the context's own.
package toolchain

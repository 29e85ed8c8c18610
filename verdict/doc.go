// Package verdict is the one gate through which every verdict passes.
//
// Every question is put as a search: are there values that show a fault? What a
// search came to is its Evidence. Only a decider can make evidence that says
// anything: package decide, Lean's kernel, and the runner that replays real code.
// The linter holds the other packages to that. They can only combine what they
// are given (see All, Not and Exhibit), or say that nothing is known.
//
// A command words its answer in a Draft, and rests the draft on evidence. A
// found fault makes it refuted, a proof that there is none makes it proved, and
// a search up to a size makes it bounded.
//
// A draft cannot be reported. It must first be judged under the Premises of its
// spec, which apply the rules that span all commands:
//
//   - A definition that may not terminate could prove anything.
//   - Under preconditions that clash, nothing else is proved. For a theorem
//     that is in no spec, its hypotheses are the preconditions.
//   - Where no function meets the spec, nothing is said of those that do.
//   - A gap may assume that the implementation conforms, or that some function
//     does, until that is refuted. Nothing else may assume anything.
//   - With a clause dropped, only what the clause could not change stands.
//     A gap that it might close is kept as a candidate.
//   - An instantiation supports an example, and no claim about every type.
//
// What comes out is a Result. Its verdict cannot be set, only read.
package verdict

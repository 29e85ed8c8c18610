// Package diverge runs several implementations of one requirement on the same
// inputs. Where they disagree, the requirement left a decision open.
//
// A run explores, groups and confirms. Exploring streams inputs through all
// implementations and keeps a bounded, varied sample of what they did. Grouping
// sorts the sample by who sides with whom and by region, and shrinks one input
// for each group. Confirming repeats those inputs in fresh processes. An
// implementation that then answers differently is set aside, and the rest start again.
//
// Inputs come from the user's cases, from the solver, from a generator that knows the
// constants in the code (package inputs), and from bisection, which finds thresholds
// that are computed and written nowhere. Agreement on them proves nothing. It is
// proved only by an equivalence query, between bodies in the spec language.
//
// A group's region is a few simple conditions that hold of its rows and of few others
// (atlas.go offers them, and package region chooses). They describe the sample alone.
//
// A call that passes a limit may only have met a busy machine. It is made again
// at once, in a fresh process and with more time, and is a finding only if it is
// stopped there too. A run that compared nothing, or less than it was given, is an error.
package diverge

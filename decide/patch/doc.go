// Package patch changes a solution a little, and says what must be shown for the result to be one too.
//
// A clause that is true of a solution stays true of a changed copy, but for those of its
// instances that apply a changed function where it is changed. A Shape says where that is: at
// a point, in a region, or anywhere. Its Obligations are those instances, solved for the
// clause's variables. For a point they often have no variable left, and the evaluator settles
// them, however hard the clause is in general.
//
// The obligations depend on the shape alone, so they serve every change within it. Edits
// proposes such changes, those that would hurt most first. Like package synth, this package
// proves nothing, but its callers rely on one thing: outside its shape, a change changes nothing.
package patch

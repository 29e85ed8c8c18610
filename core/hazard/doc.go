// Package hazard derives from a term the condition under which evaluating it
// reaches a fault, reading ∧, ∨, → and if from left to right. For a = 1 ∨ a / b = 1
// that is a ≠ 1 ∧ b = 0. What counts as a fault is a parameter: a division by
// zero for well-definedness, a recursive call that does not descend for termination.
//
// A definition gets a companion, which says whether a call of it reaches a fault.
// Each function parameter of it gets one too, so faults inside a lambda are
// followed to where the lambda is applied.
//
// A function that is stored in data, or given to a definition without a body,
// cannot be followed. So the condition comes in two forms. Certain leaves such
// faults out: values that meet it are a true example. Possible supposes that the
// function is applied to anything: a proof that nothing meets it shows safety.
// Possible treats recursive calls the same way, which spares the solver an induction.
package hazard

package report

import "github.com/tightspec/tightspec/core"

// Diagnostics are what a command has to say beside its results.
type Diagnostics struct{ Errors, Warnings, Notes []*core.Error }

// Reject records bad input.
func (d *Diagnostics) Reject(pos core.Pos, format string, args ...any) {
	d.Errors = append(d.Errors, core.Errorf(pos, format, args...))
}

// Warn records a likely mistake.
func (d *Diagnostics) Warn(pos core.Pos, format string, args ...any) {
	d.Warnings = append(d.Warnings, core.Errorf(pos, format, args...))
}

// Note records something that a reader of the results should know.
func (d *Diagnostics) Note(pos core.Pos, format string, args ...any) {
	d.Notes = append(d.Notes, core.Errorf(pos, format, args...))
}

// Diagnose records all of d.
func (r *Report) Diagnose(d Diagnostics) {
	r.Reject(d.Errors...)
	r.WarnAll(d.Warnings)
	r.NoteAll(d.Notes)
}

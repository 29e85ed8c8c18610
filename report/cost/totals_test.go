package cost

import "testing"

func TestRatiosAreOverFunctionsWhereBothDelivered(t *testing.T) {
	left := []Row{
		{Outcome: Open, Tests: &Tests{Lines: 100}, Proof: &Proof{StatementLines: 1}},
		{Outcome: Automatic, Proof: &Proof{StatementLines: 50}},
		{Outcome: Automatic, Tests: &Tests{Lines: 7, Failures: 1}, Proof: &Proof{StatementLines: 9}},
		{Tests: &Tests{Lines: 30}},
	}
	if totals := Sum(left); totals.Ratios != nil || totals.Tests.Lines != 137 || totals.Proofs.Functions != 3 {
		t.Errorf("got %+v, %+v and %+v", totals.Ratios, totals.Tests, totals.Proofs)
	}
	both := Row{Outcome: Written, Tests: &Tests{Lines: 4}, Proof: &Proof{StatementLines: 2, ProofLines: new(3), HelperLines: 1}}
	if r := Sum(append(left, both)).Ratios; r.Functions != 1 || *r.Lines != 1.5 || r.Caught != nil || r.Time != nil {
		t.Errorf("got %+v", r)
	}
}

func TestTheRatioOfMutantsIsOverThoseThatBothFaced(t *testing.T) {
	row := func(byTests *int) Row {
		return Row{Outcome: Written, Mutants: &Mutants{Faced: 8}, Tests: &Tests{Caught: byTests}, Proof: &Proof{Caught: new(8)}}
	}
	if got := *Sum([]Row{row(new(4)), row(nil)}).Ratios.Caught; got != 2 {
		t.Errorf("got %v, want 2", got)
	}
}

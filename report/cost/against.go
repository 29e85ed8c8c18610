package cost

// A Basis is all that the figures of a run depend on.
type Basis struct {
	Tools    map[string]string `json:"tools"`
	Machine  string            `json:"machine"`
	Settings map[string]string `json:"settings"` // the seed, the repeats and the limits
	Inputs   map[string]string `json:"inputs"`   // the SHA-256 of each file's text
}

// Against is how a run differs from an older one.
type Against struct {
	File string `json:"file"`
	// Basis lists how their bases differ. With any, a change need not come from the functions.
	Basis   []string `json:"basis_differences"`
	Changes []Change `json:"changes"`
	// Times are new over old, on the functions that have that time in both runs.
	TestTime  *float64 `json:"test_time_ratio"`
	ProofTime *float64 `json:"proof_time_ratio"`
	// How many functions each of those ratios is over.
	TestFunctions  int `json:"test_time_functions,omitempty"`
	ProofFunctions int `json:"proof_time_functions,omitempty"`
}

// A Change is one figure of one function, other than a time, that differs.
type Change struct {
	Function string `json:"function"`
	Field    string `json:"field"`
	Old      string `json:"old"`
	New      string `json:"new"`
}

package toolchain

import (
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/tightspec/tightspec/core"
)

// An answer is what a program wrote when it was done with a file.
type answer struct {
	Messages      []jsonMessage
	ImportsFailed bool
	Failure       string
	Reply         json.RawMessage
	// Sealed says that the file's code cannot have looked outside Lean: see TightspecSealed.lean.
	Sealed bool
	// AsBuilt says that the file came out as its compiled module has it.
	AsBuilt bool
	aftermath

	text []byte
}

// An aftermath is the state in which a question has left its process.
type aftermath struct {
	// Fit says that it may take another file with the same imports.
	Fit bool
	// Open says that it may take one with other imports. If it has Traces, that must be built, and import them all.
	Open bool
	// Traces has the modules that may have left something in it, by an initializer or a metaprogram.
	Traces []string
	// Initialized says that an initializer has run.
	Initialized bool
}

func parseAnswer(text []byte) (*answer, error) {
	a := &answer{text: text}
	if err := json.Unmarshal(text, a); err != nil {
		return nil, fmt.Errorf("reading Lean's reply: %w", err)
	}
	return a, nil
}

func (a *answer) decode(path string, reply any) ([]Message, error) {
	var messages []Message
	for _, m := range a.Messages {
		messages = append(messages, m.in(path))
	}
	switch errs := Errors(messages); {
	case a.ImportsFailed && errs != nil:
		return nil, explainImport(errs[0])
	case a.Reply == nil:
		return messages, fmt.Errorf("the Lean program failed: %s", a.Failure)
	}
	if err := json.Unmarshal(a.Reply, reply); err != nil {
		return messages, fmt.Errorf("reading Lean's reply: %w", err)
	}
	return messages, nil
}

// explainImport puts the cure for a missing import in the place of Lean's search path.
func explainImport(err *core.Error) error {
	missing := regexp.MustCompile(`^unknown module prefix '(.*)'`).FindStringSubmatch(err.Message)
	switch root := Root(err.Pos.File); {
	case missing == nil:
	case root == "":
		err.Message = fmt.Sprintf("%s: the file is in no Lake project, so it can import only Lean's own modules "+
			"and those on LEAN_PATH. Put it in a project that has %s, and run `lake build` there",
			missing[0], missing[1])
	default:
		const cure = "require its package in the lakefile, then run `lake update` and `lake build`"
		err.Message = fmt.Sprintf("%s: %s in %s", missing[0], cure, root)
	}
	return err
}

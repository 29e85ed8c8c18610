package runner

import (
	"context"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/tightspec/tightspec/analyze/code/gocode"
	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
)

// HasTypes reports whether Infer can read a signature from a file in the language.
func (l Language) HasTypes() bool { return l.describe != nil }

// Infer returns a spec that holds only the function's signature, as Python's annotations or Go's types give it.
// With no name among the options, the file must have just one public function. Faults are as for Open.
func Infer(ctx context.Context, path string, o Options) (*core.Spec, error) {
	o.Spec = nil
	r, language, err := read(path, o)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if !language.HasTypes() {
		return nil, r.fault(`no signature is read from %s: give a spec with one, as in `+
			`function = "slug (text : String) : String"`, language.Name)
	}
	signature, err := language.describe(ctx, r, o)
	if err != nil {
		return nil, err
	}
	name := signature.Function[strings.LastIndex(signature.Function, ".")+1:]
	spec, errs := declare(path, signature, name)
	if errs != nil { // the library may have a function of that name
		spec, errs = declare(path, signature, name+"'")
	}
	if errs != nil {
		return nil, r.fault("the signature of %s cannot cross: %s", name, errs[0].Message)
	}
	spec.Pos, spec.Only().Pos = core.Pos{File: path}, core.Pos{File: path}
	return spec, nil
}

func declare(path string, signature wire.Signature, name string) (*core.Spec, []*core.Error) {
	header, definitions := signature.Declare(name)
	text, _ := toml.Marshal(map[string]string{"function": header, "definitions": definitions}) // strings always encode
	return specfile.Read(path, text)
}

func describePython(ctx context.Context, r *Runner, o Options) (wire.Signature, error) {
	err := preparePython(ctx, r, o)
	if err == nil {
		err = r.start(ctx)
	}
	if err != nil {
		return wire.Signature{}, err
	}
	return *r.greeting.Signature, nil
}

func describeGo(ctx context.Context, r *Runner, o Options) (wire.Signature, error) {
	p, function, err := r.readGo(o)
	if err != nil {
		return wire.Signature{}, err
	}
	checker, err := gocode.NewChecker(ctx, p)
	if err != nil {
		return wire.Signature{}, r.goFault(ctx, err)
	}
	signature, err := checker.Signature(function)
	return signature, r.goFault(ctx, err)
}

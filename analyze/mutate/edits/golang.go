package edits

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/gocode"
)

func readGo(ctx context.Context, s Subject) (language, error) {
	l := language{yes: "true", no: "false", nothing: "{}", returns: " return %s;"}
	p, err := gocode.Read(s.Place.File, s.Text)
	if err != nil {
		return l, err
	}
	file := p.Files[0]
	subject, found := lo.Find(file.Functions(), func(f gocode.Function) bool { return f.Line == s.Place.Line })
	if !found || subject.Decl.Body == nil || file.Text != s.Text {
		return l, errors.New("cannot be mutated: want a file with a package clause, and a function with a body")
	}
	checker, err := gocode.NewChecker(ctx, p)
	if err != nil {
		return l, err
	}
	l.compiles, l.stubs = checker.Compiles, goStubs(checker, subject)
	start := file.Offset(subject.Decl.Body.Lbrace) + 1
	l.sites = []site{{Kind: body, Start: start, End: start, In: subject.Name, Params: goParams(checker, subject, s)}}
	for _, d := range reachedFrom(file, definition{subject.Name, subject.Decl.Name.Name, subject.Decl.Body}) {
		ast.Inspect(d.node, func(node ast.Node) bool {
			for _, at := range goSites(node) {
				start, end := file.Offset(at.from), file.Offset(at.to)
				l.sites = append(l.sites, site{Kind: at.kind, Start: start, End: end, Word: at.word, In: d.title})
			}
			return !isMessage(node)
		})
	}
	return l, nil
}

// goStubs returns the zero results and, if the first is a bool, those with true.
func goStubs(c *gocode.Checker, f gocode.Function) []string {
	var zeros []string
	for v := range c.TypeOf(f).Results().Variables() {
		zero := "nil"
		switch u := v.Type().Underlying().(type) {
		case *types.Basic:
			zero = lo.If(u.Info()&types.IsBoolean != 0, "false").ElseIf(u.Info()&types.IsString != 0, `""`).Else("0")
		case *types.Struct, *types.Array:
			qualifier := func(p *types.Package) string { return lo.Ternary(p == c.Types, "", p.Name()) }
			zero = types.TypeString(v.Type(), qualifier) + "{}"
		}
		zeros = append(zeros, zero)
	}
	all := strings.Join(zeros, ", ")
	if rest, isBool := strings.CutPrefix(all, "false"); isBool {
		return []string{all, "true" + rest}
	}
	return []string{all}
}

// goParams returns, for each parameter of the spec, the results that pass it on.
func goParams(c *gocode.Checker, f gocode.Function, s Subject) []string {
	t := c.TypeOf(f)
	params := slices.Collect(t.Params().Variables())
	if len(params) < len(s.Function.Params) {
		params = slices.Insert(params, 0, t.Recv())
	}
	return lo.Map(params, func(p *types.Var, _ int) string {
		return p.Name() + lo.Ternary(t.Results().Len() == 2, ", nil", "")
	})
}

// A definition is a function's body or a constant's value, with the word by which code refers to it.
type definition struct {
	title, word string
	node        ast.Node
}

// largestConstant is the number of nodes beyond which a value is a table of data.
const largestConstant = 20

// reachedFrom returns the subject, and the functions and small constants of the file that it uses.
func reachedFrom(file gocode.File, subject definition) []definition {
	var known []definition
	for _, f := range file.Functions() {
		if f.Decl.Body != nil {
			known = append(known, definition{f.Name, f.Decl.Name.Name, f.Decl.Body})
		}
	}
	for _, spec := range slices.Concat(file.Specs(token.CONST), file.Specs(token.VAR)) {
		v := spec.(*ast.ValueSpec)
		for i, value := range v.Values {
			if len(slices.Collect(ast.Preorder(value))) <= largestConstant {
				known = append(known, definition{v.Names[i].Name, v.Names[i].Name, value})
			}
		}
	}
	reached := []definition{subject}
	for i := 0; i < len(reached); i++ {
		for node := range ast.Preorder(reached[i].node) {
			id, _ := node.(*ast.Ident)
			reached = lo.Union(reached, lo.Filter(known, func(d definition, _ int) bool {
				return id != nil && d.word == id.Name
			}))
		}
	}
	return reached
}

// isMessage reports whether a node makes an error or a panic, whose words no result shows.
func isMessage(node ast.Node) bool {
	call, ok := node.(*ast.CallExpr)
	return ok && slices.Contains([]string{"panic", "errors.New", "fmt.Errorf"}, types.ExprString(call.Fun))
}

type goSite struct {
	kind     kind
	from, to token.Pos
	word     string
}

func goSites(node ast.Node) (all []goSite) {
	add := func(k kind, n ast.Node, word string) { all = append(all, goSite{k, n.Pos(), n.End(), word}) }
	sign := func(k kind, at token.Pos, t token.Token) {
		all = append(all, goSite{k, at, at + token.Pos(len(t.String())), t.String()})
	}
	switch n := node.(type) {
	case *ast.BinaryExpr:
		all = append(all, goSite{operator, n.X.End(), n.Y.Pos(), n.Op.String()})
		for _, side := range []ast.Expr{n.X, n.Y} {
			inner, _ := side.(*ast.BinaryExpr)
			if (n.Op == token.LAND || n.Op == token.LOR) && (inner == nil || inner.Op != n.Op) {
				add(operand, side, n.Op.String())
			}
		}
	case *ast.UnaryExpr:
		if n.Op == token.NOT {
			sign(negation, n.OpPos, n.Op)
		}
	case *ast.AssignStmt:
		all = append(all, goSite{operator, n.Lhs[len(n.Lhs)-1].End(), n.Rhs[0].Pos(), n.Tok.String()})
		if n.Tok != token.DEFINE {
			add(statement, n, "")
		}
	case *ast.IncDecStmt:
		sign(name, n.TokPos, n.Tok)
		add(statement, n, "")
	case *ast.ExprStmt, *ast.BranchStmt:
		add(statement, n, "")
	case *ast.IfStmt:
		add(condition, n.Cond, "")
	case *ast.ForStmt:
		if n.Cond != nil {
			add(loop, n.Cond, "")
		}
	case *ast.Ident:
		add(name, n, "")
	case *ast.BasicLit:
		add(lo.Ternary(n.Kind == token.STRING, text, number), n, "")
	}
	return all
}

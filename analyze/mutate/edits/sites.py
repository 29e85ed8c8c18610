"""Prints as JSON the places at which a function can be mutated, and those in what it uses in its file.

The file comes on standard input, and the argument is the function's first line.
"""

from __future__ import annotations

import ast
import itertools
import json
import sys
from collections.abc import Iterator
from typing import Union

Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]
Node = Union[ast.expr, ast.stmt]
Site = dict[str, object]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
OPERATORS: dict[type, str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**"},
    **{ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitXor: "^", ast.And: "and", ast.Or: "or"},
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="},
    **{ast.Is: "is", ast.IsNot: "is not", ast.In: "in", ast.NotIn: "not in"},
}
LARGEST_CONSTANT = 40  # nodes; a larger one is a table of data

source = sys.stdin.buffer.read()
line_starts = [0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]


def start(node: Node) -> int:
    return line_starts[node.lineno - 1] + node.col_offset


def end(node: Node) -> int:
    return line_starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)


def site(kind: str, node: Node, word: str = "") -> Site:
    return {"kind": kind, "start": start(node), "end": end(node), "word": word}


def between(left: Node, operator: ast.AST, right: Node, suffix: str = "") -> Site:
    word = OPERATORS.get(type(operator), "?") + suffix
    return {"kind": "operator", "start": end(left), "end": start(right), "word": word}


def names(node: ast.AST) -> set[str]:
    plain = {n.id for n in ast.walk(node) if isinstance(n, ast.Name)}
    return plain | {n.attr for n in ast.walk(node) if isinstance(n, ast.Attribute)}


def is_prose(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def removable(node: ast.AST) -> bool:
    """Without its first assignment a name would be unbound, which any test notices."""
    if isinstance(node, ast.Assign):
        return all(not isinstance(t, (ast.Name, ast.Tuple)) or names(t) <= names(node.value) for t in node.targets)
    return isinstance(node, (ast.Expr, ast.AugAssign, ast.Raise, ast.Break, ast.Continue))


def own_sites(node: ast.AST) -> Iterator[Site]:
    if isinstance(node, ast.stmt) and removable(node):
        yield site("statement", node)
    if isinstance(node, ast.BinOp):
        yield between(node.left, node.op, node.right)
    elif isinstance(node, ast.AugAssign):
        yield between(node.target, node.op, node.value, "=")
    elif isinstance(node, ast.Compare):
        yield from map(between, [node.left, *node.comparators], node.ops, node.comparators)
    elif isinstance(node, ast.BoolOp):
        yield from map(between, node.values, itertools.repeat(node.op), node.values[1:])
        yield from (site("operand", value, OPERATORS[type(node.op)]) for value in node.values)
    elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        yield {**site("negation", node), "end": start(node) + len("not")}
    elif isinstance(node, (ast.If, ast.IfExp)):
        yield site("condition", node.test)
    elif isinstance(node, ast.comprehension):
        yield from (site("condition", test) for test in node.ifs)
    elif isinstance(node, ast.While):
        yield site("loop", node.test)
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        yield site("name", node.func)
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        yield {**site("name", node.func), "start": end(node.func) - len(node.func.attr.encode())}
    elif isinstance(node, ast.Constant) and type(node.value) in (bool, int, float, str):
        yield site({bool: "name", str: "string"}.get(type(node.value), "number"), node)


def sites(node: ast.AST) -> Iterator[Site]:
    """Leaves out what no result shows: messages, docstrings and annotations. In f-strings, positions are unsure."""
    if is_prose(node) or isinstance(node, (ast.JoinedStr, ast.Assert)):
        return
    yield from own_sites(node)
    if isinstance(node, ast.Raise):
        return
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns", "decorator_list"):
                yield from sites(child)


def definitions(tree: ast.Module, subject: Function) -> dict[str, ast.stmt]:
    """Returns the functions and small constants of the module, and of the subject's class."""
    own_class = [c for c in tree.body if isinstance(c, ast.ClassDef) and subject in c.body]
    found: dict[str, ast.stmt] = {}
    for node in tree.body + [member for c in own_class for member in c.body]:
        if isinstance(node, FUNCTIONS):
            found[node.name] = node
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and len(list(ast.walk(node))) <= LARGEST_CONSTANT:
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found.update({t.id: node for t in targets if isinstance(t, ast.Name)})
    return found


def body(subject: Function, is_method: bool) -> Site:
    statements = [s for s in subject.body if not is_prose(s)] or subject.body
    params = [a.arg for a in subject.args.posonlyargs + subject.args.args]
    params = params[1:] if is_method and params[:1] in (["self"], ["cls"]) else params
    # Decorators come before the position of their function.
    first = statements[0]
    decorators = getattr(first, "decorator_list", [])
    begins = source.rindex(b"@", 0, start(decorators[0])) if decorators else start(first)
    return {"kind": "body", "start": begins, "end": end(statements[-1]), "in": subject.name, "params": params}


def main() -> None:
    tree, line = ast.parse(source), int(sys.argv[1])
    functions = [n for n in ast.walk(tree) if isinstance(n, FUNCTIONS)]
    subject = next((f for f in functions if line in [f.lineno, *(d.lineno for d in f.decorator_list)]), None)
    if subject is None:
        sys.exit(f"line {line} starts no def")
    known = definitions(tree, subject)
    reached: list[tuple[str, ast.stmt]] = [(subject.name, subject)]
    for _, node in reached:
        seen = [other for _, other in reached]
        reached += [(name, known[name]) for name in sorted(names(node)) if known.get(name, node) not in seen]
    inner = [{**s, "in": name} for name, node in reached for s in sites(node)]
    json.dump([body(subject, subject not in tree.body), *inner], sys.stdout)


if __name__ == "__main__":
    main()

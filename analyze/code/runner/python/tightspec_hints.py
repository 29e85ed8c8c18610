"""Reads annotations: to know what an argument should be, and to give a signature where there is no spec."""

from __future__ import annotations

import ast
import collections
import collections.abc
import dataclasses
import datetime
import decimal
import enum
import inspect
import sys
import types
import typing
from collections.abc import Callable

from tightspec_load import Found
from tightspec_wire import DATE, TIME, Fault, Part, Shape, Signature

CALENDAR: dict[object, tuple[str, tuple[str, ...]]] = {
    datetime.date: ("Date", DATE),
    datetime.time: ("Time", TIME),
    datetime.datetime: ("DateTime", DATE + TIME),
}
PRIMITIVES: dict[object, str] = {bool: "bool", int: "int", float: "float", decimal.Decimal: "float", str: "string"}
NONE = type(None)


def hints_of(of: object) -> dict[str, object]:
    """Evaluates each one alone, as some may name what only a type checker imports."""
    result: dict[str, object] = {}
    for owner in reversed(of.__mro__) if isinstance(of, type) else [of]:
        scope = getattr(sys.modules.get(getattr(owner, "__module__", "")), "__dict__", {})
        for name, written in getattr(owner, "__annotations__", {}).items():
            alone = types.SimpleNamespace(__annotations__={name: written})
            try:
                result.update(typing.get_type_hints(alone, {**vars(datetime), **vars(decimal), **scope}))
            except (NameError, TypeError, AttributeError, SyntaxError):
                result[name] = written
    return result


def bare(hint: object) -> object:
    """Returns the type that a NewType or a `type` statement stands for."""
    inner = getattr(hint, "__supertype__", None) or getattr(hint, "__value__", None)
    return hint if inner is None else bare(inner)


def alternatives(hint: object) -> tuple[object, ...]:
    hint = bare(hint)
    is_union = typing.get_origin(hint) is typing.Union or type(hint).__name__ == "UnionType"
    return tuple(map(bare, typing.get_args(hint))) if is_union else (hint,)


def required(hint: object) -> object:
    """Returns the first alternative that is not None."""
    return next((h for h in alternatives(hint) if h is not NONE), NONE)


def is_a(hint: object, kind: type) -> bool:
    origin = typing.get_origin(hint) or hint
    return isinstance(origin, type) and issubclass(origin, kind)


def argument(hint: object, i: int) -> object:
    """Returns the type of the ith component of a tuple, or of any element of another collection."""
    args = [a for a in typing.get_args(hint) if a is not Ellipsis]
    return args[min(i, len(args) - 1)] if args else None


def guess(function: Callable[..., object], tree: ast.Module, param: str, has_text_keys: bool) -> type | None:
    """Returns dict or set if the function's body uses a list parameter as one."""
    name = getattr(function, "__name__", "")
    bodies = [n for n in ast.walk(tree) if isinstance(n, (ast.FunctionDef, ast.AsyncFunctionDef)) and n.name == name]

    def is_param(node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == param

    params = {a.arg for body in bodies for a in body.args.args}

    def is_key(node: ast.AST) -> bool:
        return node.id in params if isinstance(node, ast.Name) else isinstance(getattr(node, "value", None), str)

    for node in (n for body in bodies for n in ast.walk(body)):
        if isinstance(node, ast.Attribute) and is_param(node.value) and not hasattr(list, node.attr):
            return dict if hasattr(dict, node.attr) else set if hasattr(set, node.attr) else None
        if has_text_keys and isinstance(node, ast.Subscript) and is_param(node.value) and is_key(node.slice):
            return dict
        combines = isinstance(node, ast.BinOp) and isinstance(node.op, (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub))
        if combines and any(map(is_param, ast.iter_child_nodes(node))):
            return set
    return None


def fields(cls: type) -> dict[str, object] | None:
    """Returns the fields of a dataclass, a named tuple or a TypedDict, with their types."""
    hints = hints_of(cls)
    if dataclasses.is_dataclass(cls):
        return {f.name: hints[f.name] for f in dataclasses.fields(cls) if f.init}
    return hints if hints and issubclass(cls, (tuple, dict)) else None


def constructs(cls: type) -> bool:
    """Reports whether a class can be called with no arguments."""
    try:
        inspect.signature(cls).bind()
    except (TypeError, ValueError):
        return False
    return True


class Shapes:
    """Turns annotations into shapes."""

    def __init__(self) -> None:
        self.all: list[Shape] = []
        self.declared: dict[object, int] = {}

    def add(self, kind: str, name: str = "", *parts: int) -> int:
        self.all.append({"kind": kind, "name": name, "parts": [{"name": "", "shape": p} for p in parts]})
        return len(self.all) - 1

    def declare(self, hint: object, kind: str, name: str, members: dict[str, object]) -> int:
        at = self.declared[hint] = self.add(kind, name)
        try:
            parts: list[Part] = [{"name": n, "shape": -1 if h is None else self.of(h)} for n, h in members.items()]
        except Fault:
            del self.declared[hint]
            raise
        self.all[at]["parts"] = parts
        return at

    def of(self, hint: object) -> int:
        options = [h for h in alternatives(hint) if h is not NONE]
        if not options:
            return self.add("tuple")
        inner = self.single(options[0])
        return self.add("option", "", inner) if NONE in alternatives(hint) else inner

    def single(self, hint: object) -> int:
        args = typing.get_args(hint)
        if hint in self.declared:
            return self.declared[hint]
        if hint in PRIMITIVES:
            return self.add(PRIMITIVES[hint])
        if hint in CALENDAR:
            return self.declare(hint, "record", CALENDAR[hint][0], dict.fromkeys(CALENDAR[hint][1], int))
        if typing.get_origin(hint) is typing.Literal and all(isinstance(a, str) and a.isidentifier() for a in args):
            return self.declare(hint, "choice", f"Choice{len(self.all)}", dict.fromkeys(args))
        if is_a(hint, collections.Counter) and args:
            args = (args[0], int)
        if is_a(hint, collections.abc.Mapping) and len(args) == 2 and not is_a(hint, collections.defaultdict):
            return self.add("list", "", self.add("tuple", "", *map(self.of, args)))
        if is_a(hint, tuple) and len(args) > 1 and Ellipsis not in args:
            return self.add("tuple", "", *map(self.of, args))
        if is_a(hint, collections.abc.Iterable) and args and not is_a(hint, collections.abc.Mapping):
            return self.add("list", "", self.of(args[0]))
        if isinstance(hint, enum.EnumMeta):
            return self.declare(hint, "choice", hint.__name__, dict.fromkeys(hint.__members__))
        members = fields(hint) if isinstance(hint, type) else None
        if isinstance(hint, type) and members:
            return self.declare(hint, "record", hint.__name__, members)
        raise Fault(f"the type {inspect.formatannotation(hint)}, which cannot cross")


def signature(found: Found, optional: bool) -> Signature:
    """With optional, it takes in the optional parameters whose types can cross."""
    hints, shapes = hints_of(found.function), Shapes()
    params = list(inspect.signature(found.function).parameters.values())
    if found.owner is not None and fields(found.owner) is None and constructs(found.owner):
        params = params[1:]
    elif found.owner is not None:
        hints[params[0].name] = found.owner

    def shape(name: str, what: str) -> int:
        if name not in hints:
            raise Fault(f"{what} of {found.name} has no annotation: add one, or give a spec with the signature")
        try:
            return shapes.of(hints[name])
        except Fault as fault:
            raise Fault(f"{what} of {found.name} has {fault}") from None

    parts: list[Part] = []
    for p in params:
        needed = p.default is p.empty
        try:
            if (needed or optional) and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
                parts.append({"name": p.name, "shape": shape(p.name, f"the parameter {p.name}")})
        except Fault:
            if needed:
                raise
    return {"function": found.name, "params": parts, "result": shape("return", "the result"), "shapes": shapes.all}

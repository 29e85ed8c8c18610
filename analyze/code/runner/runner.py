"""Calls one function of a Python file for tightspec diverge.

Arguments: the file, and the signature as JSON. Requests arrive on descriptor 3
and replies leave on 4, so the function may print what it likes.
"""

from __future__ import annotations

import collections.abc
import enum
import inspect
import json
import os
import sys
import traceback
import types
from typing import Callable, TextIO, TypedDict

Reader = Callable[[object], object]


class Part(TypedDict):
    name: str
    shape: int


class Shape(TypedDict):
    kind: str
    name: str
    parts: list[Part]


class Fault(Exception):
    """The function cannot be called at all."""


class Record(dict):
    """A structure whose fields read both as r.price and as r["price"]."""

    def __getattribute__(self, name: str) -> object:
        return self[name] if name in self else super().__getattribute__(name)

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value

    def __reduce_ex__(self, _: object) -> tuple[type, tuple[dict]]:
        return Record, (dict(dict.items(self)),)


def fold(name: str) -> str:
    return "".join(c for c in name.lower() if c.isalnum())


def spelled(names: collections.abc.Iterable[str], name: str) -> list[str]:
    matches = [n for n in names if fold(n) == fold(name)]
    return [name] if name in matches else matches


def load(path: str) -> types.ModuleType:
    module = types.ModuleType("implementation")
    module.__file__ = path
    sys.modules[module.__name__] = module
    sys.argv, sys.path[0] = [path], os.path.dirname(os.path.abspath(path))
    try:
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == path]
        where = f"line {lines[-1]}: " if lines else ""
        raise Fault(f"does not load: {where}{describe(error)}") from error
    return module


def find(module: types.ModuleType, name: str, arity: int) -> Callable[..., object]:
    defined = {n: v for n, v in vars(module).items() if callable(v)}
    matches = spelled(defined, name)
    matches = [n for n in matches if not inspect.isclass(defined[n])] or matches
    if len(matches) != 1:
        found = ", ".join(matches or [n for n, v in defined.items() if inspect.isfunction(v)]) or "none"
        raise Fault(f"has {'several functions' if matches else 'no function'} named {name}; found: {found}")
    function = defined[matches[0]]
    try:
        inspect.signature(function).bind(*range(arity))
    except TypeError as error:
        raise Fault(f"{matches[0]} cannot take the spec's {arity} arguments: {error}") from error
    except ValueError:
        pass  # a built-in need not say what it takes
    return function


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".rstrip(": ")


class Arguments:
    """Turns JSON into arguments, as the module's own classes where it has them."""

    def __init__(self, module: types.ModuleType, shapes: list[Shape]) -> None:
        self.shapes = shapes
        self.classes = {fold(n): v for n, v in vars(module).items() if inspect.isclass(v)}
        self.readers = [self.reader(shape) for shape in shapes]

    def read(self, part: Part, value: object) -> object:
        return self.readers[part["shape"]](value)

    def reader(self, shape: Shape) -> Reader:
        parts, own = shape["parts"], self.classes.get(fold(shape["name"].rpartition(".")[2]))
        if shape["kind"] == "float":
            return lambda v: float(v["$float"] if isinstance(v, dict) else v)
        if shape["kind"] == "list":
            return lambda v: [self.read(parts[0], e) for e in v]
        if shape["kind"] == "option":
            return lambda v: None if v is None else self.read(parts[0], v)
        if shape["kind"] == "tuple":
            return lambda v: tuple(map(self.read, parts, v))
        if shape["kind"] == "record":
            build = self.builder(own, parts)
            return lambda v: build({p["name"]: self.read(p, v[p["name"]]) for p in parts})
        if shape["kind"] == "choice":
            return self.chooser(own, parts)
        return lambda v: v

    def builder(self, own: type | None, parts: list[Part]) -> Callable[[dict[str, object]], object]:
        if own is None or issubclass(own, dict):
            return Record
        signature = inspect.signature(own)
        names = {p["name"]: spelled(signature.parameters, p["name"]) for p in parts}
        try:
            signature.bind(**{matches[0]: None for matches in names.values()})
        except (IndexError, TypeError):  # the class lacks a field, or needs one more
            return Record
        return lambda fields: own(**{names[n][0]: v for n, v in fields.items()})

    def chooser(self, own: type | None, parts: list[Part]) -> Reader:
        by_name = {p["name"]: p for p in parts}
        members = {}
        if own is not None and issubclass(own, enum.Enum):
            members = {n: own[m] for n in by_name for m in spelled(own.__members__, n)}
        return lambda v: (
            members.get(v, v) if isinstance(v, str) else Record({n: self.read(by_name[n], f) for n, f in v.items()})
        )


def plain(value: object, records: set[frozenset[str]]) -> object:
    """Returns a result as JSON data. Whether it has the right type is judged elsewhere.

    A named tuple is a structure if records holds its folded field names.
    """
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, (int, str)) or isinstance(value, float) and abs(value) < 2**53:
        return value
    if isinstance(value, float):  # it may be a Float, but is no integer
        return {"$float": repr(float(value)), "$foreign": f"the float {value!r}"}
    if isinstance(value, dict):
        return {str(k): plain(v, records) for k, v in dict.items(value)}
    if isinstance(value, tuple) and frozenset(map(fold, getattr(value, "_fields", ()))) in records:
        return plain(value._asdict(), records)
    if isinstance(value, (list, tuple, range, collections.deque, collections.abc.Iterator)):
        return [plain(e, records) for e in value]
    fields = getattr(value, "__dict__", None) or getattr(value, "__slots__", None)
    if fields and not callable(value) and type(value).__module__ == "implementation":
        return {n: plain(getattr(value, n), records) for n in fields}
    return {"$foreign": f"the {type(value).__name__} {value!r:.200}"}


def serve(replies: TextIO) -> None:
    def reply(message: dict[str, object]) -> None:
        replies.write(json.dumps(message) + "\n")
        replies.flush()

    path, signature = sys.argv[1], json.loads(sys.argv[2])
    try:
        module = load(path)
        function = find(module, signature["function"], len(signature["params"]))
    except Fault as fault:
        reply({"fault": str(fault)})
        return
    arguments = Arguments(module, signature["shapes"])
    records = {
        frozenset(fold(p["name"]) for p in s["parts"]) for s in signature["shapes"] if s["kind"] == "record" and s["parts"]
    }
    reply({"ready": True})
    for line in open(3, encoding="utf-8"):
        request = json.loads(line)
        try:
            result = function(*map(arguments.read, signature["params"], request["args"]))
            if isinstance(result, types.CoroutineType):
                import asyncio  # slow to import, and seldom needed

                result = asyncio.run(result)
            reply({"id": request["id"], "result": plain(result, records)})
        except BaseException as error:
            reply({"id": request["id"], "error": describe(error)[:500]})


if __name__ == "__main__":
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    os.set_inheritable(3, False)
    os.set_inheritable(4, False)
    serve(open(4, "w", encoding="utf-8"))

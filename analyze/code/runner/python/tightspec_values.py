"""Turns JSON into arguments, results into JSON, and either into source."""

from __future__ import annotations

import ast
import collections
import collections.abc
import copy
import dataclasses
import datetime
import decimal
import enum
import inspect
import math
import typing
from collections.abc import Callable, Iterator, ValuesView
from typing import cast

from tightspec_hints import CALENDAR, argument, hints_of, is_a, required
from tightspec_load import Loaded
from tightspec_wire import Part, Refusal, Shape, describe, fold, spelled

Reader = Callable[[object], object]
Fields = dict[str, object]


class Record(Fields):
    """A structure whose fields read both as r.price and as r["price"]."""

    def __getattribute__(self, name: str) -> object:
        return self[name] if name in self else super().__getattribute__(name)

    def __setattr__(self, name: str, value: object) -> None:
        self[name] = value

    def __reduce_ex__(self, _: object) -> tuple[type, tuple[Fields]]:
        return Record, (dict(dict.items(self)),)


def calendar_class(parts: list[Part]) -> type | None:
    """Returns date, time or datetime for a structure that has just its fields."""
    names = {fold(p["name"]) for p in parts} - {"microsecond"}
    for cls, (_, wanted) in CALENDAR.items():
        if names == set(wanted) or names == set(wanted) - {"second"}:
            return cast(type, cls)
    return None


def construct(cls: Callable[..., object], *args: object, **fields: object) -> object:
    try:
        return cls(*args, **fields)
    except Exception as error:
        raise Refusal(f"it is no {cls.__name__}: {describe(error)}") from None


def read_decimal(value: object) -> object:
    digits = str(value).removesuffix(".0") if isinstance(value, float) else value
    number = None if isinstance(value, dict) else construct(decimal.Decimal, digits)
    if not isinstance(number, decimal.Decimal) or not number.is_finite():
        raise Refusal("a Decimal is given finite numbers only")
    return number


def distinct(cls: type, items: list[object]) -> object:
    collection = cast(collections.abc.Sized, construct(cls, items))
    if len(collection) != len(items):
        raise Refusal(f"a list with a repeat is no {cls.__name__}")
    return collection


class Arguments:
    """Reads a value as its annotation says or, with none, as the module's own class of that name."""

    def __init__(self, loaded: Loaded, shapes: list[Shape]) -> None:
        self.shapes = shapes
        self.classes = {fold(n): v for n, v in vars(loaded.module).items() if inspect.isclass(v)}
        self.quoted = {fold(str(n.value)) for n in ast.walk(loaded.tree) if isinstance(n, ast.Constant)}
        self.knows_dates = "datetime" in vars(loaded.module) or any(c in CALENDAR for c in self.classes.values())
        self.readers: dict[tuple[int, object], Reader] = {}
        # Since it was last cleared, a Record has stood in for a date that does not exist.
        self.stood_in = False

    def read(self, part: Part, hint: object, value: object) -> object:
        key = part["shape"], hint
        if key not in self.readers:
            self.readers[key] = self.reader(self.shapes[part["shape"]], required(hint))
        return self.readers[key](value)

    def reader(self, shape: Shape, hint: object) -> Reader:
        kind, parts = shape["kind"], shape["parts"]
        own = self.classes.get(fold(shape["name"].rpartition(".")[2]))
        if isinstance(hint, type) and hint not in (object, typing.Any):
            own = hint
        if kind in ("int", "float", "string") and hint is decimal.Decimal:
            return read_decimal
        if kind in ("int", "string") and isinstance(hint, enum.EnumMeta):
            return lambda v: construct(hint, v)
        if kind == "float":
            return lambda v: float(v["$float"] if isinstance(v, dict) else cast(float, v))
        if kind == "list":
            return self.collector(parts[0], hint)
        if kind == "option":
            return lambda v: None if v is None else self.read(parts[0], hint, v)
        if kind == "tuple":
            hints = [argument(hint, i) for i in range(len(parts))]
            return lambda v: tuple(map(self.read, parts, hints, cast("list[object]", v)))
        if kind == "record":
            return self.builder(own, parts)
        if kind == "choice":
            return self.chooser(own, parts)
        return lambda v: v

    def collector(self, element: Part, hint: object) -> Reader:
        pairs = self.shapes[element["shape"]]["kind"] == "tuple" and is_a(hint, collections.abc.Mapping)
        inner = tuple.__class_getitem__((argument(hint, 0), argument(hint, 1))) if pairs else argument(hint, 0)

        def items(value: object) -> list[object]:
            return [self.read(element, inner, e) for e in cast("list[object]", value)]

        if pairs:
            special = next((c for c in (collections.Counter, collections.OrderedDict) if is_a(hint, c)), dict)
            return lambda v: construct(special, distinct(dict, items(v)))
        if is_a(hint, Iterator):
            return lambda v: iter(items(v))
        if is_a(hint, collections.abc.Set):
            return lambda v: distinct(frozenset if is_a(hint, frozenset) else set, items(v))
        if is_a(hint, tuple):
            return lambda v: tuple(items(v))
        return (lambda v: collections.deque(items(v))) if is_a(hint, collections.deque) else items

    def builder(self, own: type | None, parts: list[Part]) -> Reader:
        hints: Fields = {}
        if own is not None:
            declared = {**hints_of(inspect.getattr_static(own, "__init__")), **hints_of(own)}
            hints = {fold(n): h for n, h in declared.items()}
        build = self.constructor(own, parts)

        def read(value: object) -> object:
            fields = cast(Fields, value)
            return build({p["name"]: self.read(p, hints.get(fold(p["name"])), fields[p["name"]]) for p in parts})

        return read

    def constructor(self, own: type | None, parts: list[Part]) -> Callable[[Fields], object]:
        calendar = calendar_class(parts)
        if calendar is not None and own in CALENDAR:
            return lambda fields: self.moment(own or calendar, fields, True)
        if calendar is not None and own is None and fold(parts[0]["name"]) not in self.quoted:
            return lambda fields: self.moment(calendar, fields, self.knows_dates)
        if own is None or issubclass(own, dict):
            return Record
        try:
            signature = inspect.signature(own)
            names = {p["name"]: spelled(signature.parameters, p["name"])[0] for p in parts}
            signature.bind(**dict.fromkeys(names.values()))
        except (IndexError, TypeError, ValueError):  # the class lacks a field, or needs one more
            return Record
        return lambda fields: construct(own, **{names[n]: v for n, v in fields.items()})

    def moment(self, cls: type, fields: Fields, strict: bool) -> object:
        """Code that shows no sign of wanting real dates may be meant to judge 31 February."""
        try:
            return construct(cls, **{fold(n): v for n, v in fields.items()})
        except Refusal:
            if strict:
                raise
            self.stood_in = True
            return Record(fields)

    def chooser(self, own: type | None, parts: list[Part]) -> Reader:
        by_name = {p["name"]: p for p in parts}
        members: Fields = {}
        if own is not None and issubclass(own, enum.Enum):
            members = {n: own[m] for n in by_name for m in spelled(own.__members__, n)}

        def read(value: object) -> object:
            if isinstance(value, str):
                return members.get(value, value)
            return Record({n: self.read(by_name[n], None, f) for n, f in cast(Fields, value).items()})

        return read


class Results:
    """Writes a result as JSON data. The wanted shape settles what Python leaves open, and is not checked here."""

    def __init__(self, shapes: list[Shape]) -> None:
        self.shapes = shapes

    def write(self, value: object, at: int) -> object:
        want: Shape = self.shapes[at] if at >= 0 else {"kind": "", "name": "", "parts": []}
        kind, parts = want["kind"], want["parts"]
        if kind == "option":
            return self.write(value, parts[0]["shape"])
        if isinstance(value, enum.Enum) and kind == "choice":
            return value.name
        if isinstance(value, enum.Enum):  # only one that is also a str or a number equals its value
            is_plain = isinstance(value, (str, int, float))
            return self.write(value.value, at) if is_plain else {"$foreign": f"the member {source(value)}"}
        if value is None or isinstance(value, (int, str)) or (isinstance(value, float) and abs(value) < 2**53):
            return value
        if isinstance(value, float):  # it may be a Float, but is no integer
            return {"$float": repr(float(value)), "$foreign": f"the float {value!r}"}
        if isinstance(value, decimal.Decimal) and kind == "float":
            return {"$float": repr(float(value) + 0.0)}  # a Decimal's zeros are equal
        if isinstance(value, decimal.Decimal) and kind == "int" and value.is_finite() and value == int(value):
            return int(value)
        if isinstance(value, decimal.Decimal) and kind == "string":
            return str(value)
        if isinstance(value, collections.abc.Mapping) and kind == "list":
            return {"$set": [self.write(pair, parts[0]["shape"]) for pair in value.items()]}
        if isinstance(value, collections.abc.Set) and kind == "list":
            return {"$set": [self.write(e, parts[0]["shape"]) for e in value]}
        fields = fields_of(value, want)
        if fields is not None:
            shapes = {fold(p["name"]): p["shape"] for p in parts}
            return {n: self.write(v, shapes.get(fold(n), -1)) for n, v in fields.items()}
        if isinstance(value, (list, tuple, range, collections.deque, Iterator, ValuesView)):
            last = len(parts) - 1
            return [self.write(e, parts[min(i, last)]["shape"] if parts else -1) for i, e in enumerate(value)]
        return {"$foreign": f"the {type(value).__name__} {value!r:.200}"}


def fields_of(value: object, want: Shape) -> Fields | None:
    """Returns the fields of a value that can stand for a structure."""
    wanted = {fold(p["name"]) for p in want["parts"]}
    if isinstance(value, dict):
        return {str(k): v for k, v in dict.items(value)}
    if want["kind"] != "record" or callable(value):
        return None
    if isinstance(value, (datetime.date, datetime.time)):
        names = ("year", "month", "day", "hour", "minute", "second", "microsecond")
        return {n: getattr(value, n) for n in names if hasattr(value, n) and (n in wanted or getattr(value, n))}
    if dataclasses.is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.init or fold(f.name) in wanted}
    own = getattr(value, "_fields", None) or getattr(value, "__dict__", None) or getattr(value, "__slots__", None)
    return {n: getattr(value, n) for n in own} if own else None


def source(value: object) -> str:
    """Returns an expression for a value, as a test would write it."""
    if isinstance(value, enum.Enum):
        return f"{type(value).__name__}.{value.name}"
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if isinstance(value, Iterator):
        return f"iter({source(list(copy.copy(value)))})"
    if isinstance(value, (collections.Counter, collections.OrderedDict)):
        return f"{type(value).__name__}({source(dict(value))})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{source(k)}: {source(v)}" for k, v in dict.items(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(source, value)) + "]"
    if isinstance(value, (set, frozenset)) and value:
        return "{" + ", ".join(sorted(map(source, value))) + "}"
    if type(value) is tuple:
        return "(" + ", ".join(map(source, value)) + ("," if len(value) == 1 else "") + ")"
    fields = fields_of(value, {"kind": "record", "name": "", "parts": []})
    if fields and not isinstance(value, (datetime.date, datetime.time)):
        return type(value).__name__ + "(" + ", ".join(f"{n}={source(v)}" for n, v in fields.items()) + ")"
    return repr(value)

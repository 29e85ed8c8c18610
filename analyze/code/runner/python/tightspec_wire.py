"""What tightspec tells the runner, and the names that both sides share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypedDict


class Part(TypedDict):
    name: str
    shape: int


class Shape(TypedDict):
    kind: str
    name: str
    parts: list[Part]


class Signature(TypedDict):
    function: str
    params: list[Part]
    result: int
    shapes: list[Shape]


class Job(TypedDict):
    file: str
    source: str  # a file with the text to run as that of file
    project: str  # the root of its project
    name: str  # as the user gave it, or ""
    signature: Signature | None  # None asks for one
    optional: bool  # the signature that is asked for has the optional parameters too


class Fault(Exception):
    """The function cannot be called at all."""


class Refusal(Exception):
    """A value cannot cross unharmed."""


DATE = ("year", "month", "day")
TIME = ("hour", "minute", "second")


def fold(name: str) -> str:
    """Returns what all spellings of a name share."""
    return "".join(c for c in name.lower() if c.isalnum())


def spelled(names: Iterable[str], name: str) -> list[str]:
    """Returns the names that spell name; only itself if it is among them."""
    matches = [n for n in names if fold(n) == fold(name)]
    return [name] if name in matches else matches


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".rstrip(": ")

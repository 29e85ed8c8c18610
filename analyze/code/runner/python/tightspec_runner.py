"""Calls one Python function for tightspec.

The argument is the job, as JSON. Requests arrive on descriptor 3 and replies
leave on 4, so the function may print what it likes.
"""

from __future__ import annotations

import inspect
import json
import os
import sys
import types
from collections.abc import Iterator
from typing import TextIO

import tightspec_hints as hints
from tightspec_load import Found, Loaded, find, load, siblings
from tightspec_values import Arguments, Results, source
from tightspec_wire import Fault, Job, Refusal, Signature, describe, fold, spelled


def assign(params: list[inspect.Parameter], names: list[str]) -> list[inspect.Parameter | None]:
    """Returns the parameter that each argument goes to: the next in order, unless it names an optional one."""
    listed = [p for p in params if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    optional = {p.name: p for p in listed if p.kind is p.KEYWORD_ONLY or p.default is not p.empty}
    by_name = [next((optional[m] for m in spelled(optional, name)), None) for name in names]
    left = [p for p in listed if p not in by_name and (p.kind is not p.KEYWORD_ONLY or p.default is p.empty)]
    rest = iter(sorted(left, key=lambda p: p.default is not p.empty))
    return [p or next(rest, None) for p in by_name]


class Caller:
    """Passes the spec's arguments to a function."""

    def __init__(self, loaded: Loaded, found: Found, signature: Signature) -> None:
        self.found, self.signature = found, signature
        self.arguments, self.results = Arguments(loaded, signature["shapes"]), Results(signature["shapes"])
        names = [p["name"] for p in signature["params"]]
        # A method that is not given its object is called on a new one each time.
        self.fresh = found.owner if found.owner and not self.is_given(found.owner) else None
        try:
            params = list(inspect.signature(found.function).parameters.values())[1 if self.fresh else 0 :]
        except ValueError:  # a built-in need not say what it takes
            params = [inspect.Parameter("args", inspect.Parameter.VAR_POSITIONAL)]
        targets = assign(params, names)
        declared = hints.hints_of(found.function)
        self.hints = [p and declared.get(p.name) for p in targets]
        self.guesses: list[str] = []
        for i, p in enumerate(targets):
            guessed = self.guess(loaded, p.name, signature["params"][i]["shape"]) if p and not self.hints[i] else None
            if guessed:
                self.hints[i] = guessed
                self.guesses.append(f"{names[i]} is passed as a {guessed.__name__}, since the code uses it as one")
        if found.owner and not self.fresh and targets:
            self.hints[0] = found.owner
        self.keywords: list[str] = []
        for i, p in enumerate(targets):
            in_place = not any(self.keywords) and params[i : i + 1] == [p]
            self.keywords.append(p.name if p and (p.kind is p.KEYWORD_ONLY or not in_place) else "")
        try:
            args, keywords = self.split(list(names))
            inspect.Signature(params).bind(*args, **keywords)
        except TypeError as error:
            hint = ""
            if found.owner and not self.fresh:
                hint = f"; the first must be the {found.owner.__name__}, as that cannot be made from nothing"
            raise Fault(f"{found.name} cannot take the spec's {len(names)} arguments: {error}{hint}") from error

    def guess(self, loaded: Loaded, param: str, at: int) -> type | None:
        shapes = self.signature["shapes"]
        if shapes[at]["kind"] == "option":
            return self.guess(loaded, param, shapes[at]["parts"][0]["shape"])
        if shapes[at]["kind"] != "list":
            return None
        element = shapes[shapes[at]["parts"][0]["shape"]]
        pairs = element["kind"] == "tuple" and len(element["parts"]) == 2
        has_text_keys = pairs and shapes[element["parts"][0]["shape"]]["kind"] == "string"
        guessed = hints.guess(self.found.function, loaded.tree, param, has_text_keys)
        return guessed if pairs or guessed is not dict else None

    def is_given(self, owner: type) -> bool:
        first = [self.signature["shapes"][p["shape"]]["name"].rpartition(".")[2] for p in self.signature["params"][:1]]
        return list(map(fold, first)) == [fold(owner.__name__)] or not hints.constructs(owner)

    def split(self, values: list[object]) -> tuple[list[object], dict[str, object]]:
        keywords = {k: values[i] for i, k in enumerate(self.keywords) if k}
        return [values[i] for i, k in enumerate(self.keywords) if not k], keywords

    def written(self, values: list[object]) -> str:
        args, keywords = self.split(values)
        texts = [*map(source, args), *(f"{k}={source(v)}" for k, v in keywords.items())]
        owner, _, name = self.found.name.rpartition(".")
        if self.found.owner is None:
            return f"{self.found.name}({', '.join(texts)})"
        receiver = f"{owner}()" if self.fresh else texts.pop(0)
        if isinstance(inspect.getattr_static(self.found.owner, name), property):
            return f"{receiver}.{name}"
        return f"{receiver}.{name}({', '.join(texts)})"

    def call(self, values: list[object]) -> object:
        args, keywords = self.split(values)
        receiver = [self.fresh()] if self.fresh else []
        try:
            return self.found.function(*receiver, *args, **keywords)
        except (AttributeError, TypeError) as error:
            if self.arguments.stood_in:
                raise Refusal("it is no date or time that exists") from error
            raise

    def answer(self, raw: list[object], show: bool, reply: dict[str, object]) -> None:
        self.arguments.stood_in = False
        values = list(map(self.arguments.read, self.signature["params"], self.hints, raw))
        reply["call"] = call = self.written(values) if show else ""
        result = self.call(values)
        if isinstance(result, types.CoroutineType):
            import asyncio  # slow to import, and seldom needed

            result, call = asyncio.run(result), f"asyncio.run({call})"
        if isinstance(result, Iterator):
            result, call = list(result), f"list({call})"
        reply["result"] = self.results.write(result, self.signature["result"])
        if show:
            reply["holds"] = f"{call} {'is' if result is None or isinstance(result, bool) else '=='} {source(result)}"


def serve(job: Job, replies: TextIO) -> None:
    def send(message: dict[str, object]) -> None:
        replies.write(json.dumps(message) + "\n")
        replies.flush()

    signature = job["signature"]
    try:
        loaded = load(job)
        found = find(loaded.module, job["name"] or (signature["function"] if signature else ""))
        if signature is None:
            send({"ready": True, "signature": hints.signature(found, job["optional"])})
            return
        caller = Caller(loaded, found, signature)
    except Fault as fault:
        send({"fault": str(fault)})
        return
    code = getattr(inspect.unwrap(found.function), "__code__", None)
    place = {"file": code.co_filename, "line": code.co_firstlineno} if code else None
    send({"ready": True, "sources": siblings(loaded), "place": place, "guesses": caller.guesses})
    with open(3, encoding="utf-8") as requests:
        for line in requests:
            request = json.loads(line)
            reply: dict[str, object] = {"id": request["id"]}
            try:
                caller.answer(request["args"], request.get("show", False), reply)
            except Refusal as refusal:
                reply["refused"] = str(refusal)[:500]
            except BaseException as error:
                reply["error"] = describe(error)[:500]
            send(reply)


if __name__ == "__main__":
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    os.set_inheritable(3, False)
    os.set_inheritable(4, False)
    with open(4, "w", encoding="utf-8") as out:
        serve(json.loads(sys.argv[1]), out)

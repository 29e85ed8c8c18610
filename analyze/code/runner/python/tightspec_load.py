"""Imports a file as its own project would, and finds a function in it."""

from __future__ import annotations

import ast
import importlib
import importlib.machinery
import importlib.util
import inspect
import os
import sys
import traceback
import types
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tightspec_wire import Fault, Job, describe, spelled


class Importer(importlib.machinery.SourceFileLoader):
    """Gives one module the text of the job, whoever imports it first."""

    def __init__(self, name: str, path: str, text: bytes) -> None:
        super().__init__(name, path)
        self.text = text

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: types.ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        return importlib.util.spec_from_file_location(name, self.path, loader=self) if name == self.name else None

    def get_code(self, fullname: str) -> types.CodeType:
        return self.source_to_code(self.text, self.path)


class Loaded(NamedTuple):
    module: types.ModuleType
    tree: ast.Module
    root: Path  # the folder that its name starts from


def import_root(file: Path, tree: ast.Module) -> Path:
    """A package need have no __init__.py, so relative imports show how deep a file lies too."""
    depth = max((node.level for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)), default=0)
    root = file.parents[min(depth, len(file.parents) - 1)]
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    return root


def module_name(file: Path, root: Path) -> str:
    parts = file.relative_to(root).with_suffix("").parts
    if len(parts) == 1 and (parts[0] in sys.modules or not parts[0].isidentifier()):
        return "implementation"
    return ".".join(parts[:-1] if parts[-1] == "__init__" else parts)


def load(job: Job) -> Loaded:
    file, project = Path(job["file"]), Path(job["project"])
    text = Path(job["source"]).read_bytes()
    try:
        tree = ast.parse(text, file.name)
        root = import_root(file, tree)
        name = module_name(file, root)
        sys.argv, sys.path[0] = [str(file)], str(root)
        sys.path += [str(project), str(project / "src"), os.getcwd(), str(file.parent)]
        sys.meta_path.insert(0, Importer(name, str(file), text))
        return Loaded(importlib.import_module(name), tree, root)
    except BaseException as error:
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)]
        where = f"line {lines[-1]}: " if lines else ""
        raise Fault(f"does not load: {where}{describe(error)}") from error


def siblings(loaded: Loaded) -> list[str]:
    """Returns the other files of the project that were imported."""
    files = [vars(m).get("__file__") for m in list(sys.modules.values()) if type(m) is types.ModuleType]
    near = [Path(f) for f in files if isinstance(f, str) and f.endswith(".py") and f != loaded.module.__file__]
    own = [f for f in near if f.is_relative_to(loaded.root) and f.parent != Path(__file__).parent]
    return [str(f) for f in own if "site-packages" not in f.relative_to(loaded.root).parts]


class Found(NamedTuple):
    name: str  # as a test would write it
    function: Callable[..., object]
    owner: type | None  # the class of its self, if the function still needs one


def member(owner: object, prefix: str, name: str) -> Found:
    written = inspect.getattr_static(owner, name, None)
    if not isinstance(owner, type):
        return Found(prefix + name, getattr(owner, name), None)
    if isinstance(written, property) and written.fget:
        return Found(prefix + name, written.fget, owner)
    is_static = isinstance(written, (staticmethod, classmethod, type))
    return Found(prefix + name, getattr(owner, name), None if is_static else owner)


def members(owner: object, prefix: str = "") -> list[Found]:
    names = [n for n in dir(owner) if isinstance(owner, types.ModuleType) or not hasattr(object, n)]
    kinds = (property, classmethod, staticmethod)
    written = {n: inspect.getattr_static(owner, n, None) for n in names}
    return [member(owner, prefix, n) for n, v in written.items() if callable(v) or isinstance(v, kinds)]


def named(candidates: list[Found], name: str) -> list[Found]:
    names = spelled([f.name.rpartition(".")[2] for f in candidates], name)
    matches = [f for f in candidates if f.name.rpartition(".")[2] in names]
    return [f for f in matches if not inspect.isclass(f.function)] or matches


def find(module: types.ModuleType, name: str) -> Found:
    """Finds a function or else a method. With no name, the module must have one public function."""
    *path, last = name.split(".")
    owner: object = module
    for step in path:
        if not hasattr(owner, step):
            raise Fault(f"has no class or object named {step}")
        owner = getattr(owner, step)
    functions = members(owner, name[: -len(last)] if path else "")
    classes = {n: v for n, v in vars(module).items() if inspect.isclass(v) and v.__module__ == module.__name__}
    methods = [] if path else [m for n, v in classes.items() for m in members(v, n + ".")]
    own = [f for f in functions + methods if inspect.isroutine(f.function) and "__" not in f.name]
    own = [f for f in own if path or getattr(f.function, "__module__", "") == module.__name__]
    if name:
        matches = named(functions, last) or named(methods, last)
    else:
        public = [f for f in own if not f.name.rpartition(".")[2].startswith("_")]
        matches = [f for f in public if "." not in f.name] or public
    if len(matches) == 1:
        return matches[0]
    found = ", ".join(f.name for f in matches or own) or "none"
    if not name:
        raise Fault(f"does not have just one function: name one, as in FILE:NAME; found: {found}")
    raise Fault(f"has {'several functions' if matches else 'no function'} named {name}; found: {found}")

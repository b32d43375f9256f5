"""Finds where the source touches Textual's private names."""

import ast
import inspect
import re
from functools import cache
from importlib import import_module

from tests.support import ROOT


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


@cache
def private_names_of(textual_class):
    source = inspect.getsource(textual_class)
    return set(filter(is_private, [*vars(textual_class), *re.findall(r"self\.(\w+)(?::[^=\n]+)? =", source)]))


def inherited_from_textual(module, class_name):
    try:
        bases = getattr(import_module(module), class_name).__mro__
    except (ImportError, AttributeError):  # it is for another system, or is a class within a class
        return set()
    return {
        name for base in bases if base.__module__.startswith("textual") for name in private_names_of(base)
    }


def touched_in(path):
    """Private modules and names that it imports, reads from another object, or shares with a base class."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    own |= {node.attr for node in ast.walk(tree) if on_self(node) and isinstance(node.ctx, ast.Store)}
    own |= {"_replace", "_asdict"}  # a named tuple's are public
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("textual"):
            names.update(node.module.split("."), (alias.name for alias in node.names))
        elif isinstance(node, ast.Attribute) and not on_self(node) and node.attr not in own:
            names.add(node.attr)
        elif isinstance(node, ast.ClassDef) and node.bases:
            used = {each.attr for each in ast.walk(node) if on_self(each)}
            used |= {
                each.name for each in node.body if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)
            }
            names |= used & inherited_from_textual(module, node.name)
    return set(filter(is_private, names))


def on_self(node):
    return isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id == "self"


def touched_by_module():
    paths = (path for path in sorted((ROOT / "app").rglob("*.py")) if b"textual" in path.read_bytes())
    return {path.relative_to(ROOT).as_posix(): names for path in paths if (names := touched_in(path))}

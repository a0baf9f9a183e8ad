"""Finding, in a package's source, the English texts that players read."""

import ast
import importlib
import inspect
import sys
from collections.abc import Iterator
from pathlib import Path

from shedding._model.messages import FIELD
from shedding._plugins.rule import Rule, docstring_sentence, parameter_fields

# The calls that take a player's text, and the place of that argument.
_CALLS = {
    "Announce": 0,
    "Message": 1,
    "MoveKind": 1,
    "Refusal": 1,
    "Variant": 2,
    "refusal": 1,
    "say": 0,
}
_KEYWORDS = {"MoveKind": "help", "Refusal": "message", "Announce": "words"}
# The methods of a rule whose answers are such text.
_SPEAKING = "describe", "notes", "veto_move", "veto_play"


def texts_in(package: Path) -> dict[str, str]:
    """Map each text to its file. A subpackage with its own catalogue is left out."""
    package, found = package.resolve(), dict[str, str]()
    apart = [path.parent for path in package.glob("*/**/locale")]
    for path in sorted(package.rglob("*.py")):
        if not any(map(path.is_relative_to, apart)):
            tree = ast.parse(path.read_bytes(), path)
            for text in *_of_rules(path, tree), *_written(tree, (tree,)):
                if any(map(str.isalpha, FIELD.sub(lambda f: f[4] or "", text))):
                    found.setdefault(text, path.relative_to(package).as_posix())
    return found


def _of_rules(path: Path, tree: ast.Module) -> Iterator[str]:
    """Yield the sentences and the help of a module's rules, which it must import."""
    names = [n.name for n in tree.body if isinstance(n, ast.ClassDef) and n.bases]
    if not names:
        return
    root = next(p for p in path.parents if not (p / "__init__.py").exists())
    dotted = ".".join(path.relative_to(root).with_suffix("").parts)
    if dotted.startswith("shedding."):
        return  # The core has no rules, and some of it needs extras to be imported.
    if str(root) not in sys.path:
        sys.path.append(str(root))  # The package need not be installed.
    module = importlib.import_module(dotted.removesuffix(".__init__"))
    for cls in (getattr(module, name) for name in names if not name.startswith("_")):
        if inspect.isclass(cls) and issubclass(cls, Rule):
            own = cls.describe is not Rule.describe
            if cls.__doc__ and (not own or "super" in cls.describe.__code__.co_names):
                yield docstring_sentence(cls)
            if isinstance(text := getattr(cls, "help", None), str):
                yield text
            for field in parameter_fields(cls).values():
                yield str(field.metadata.get("help", ""))


def _written(node: ast.AST, scopes: tuple[ast.AST, ...]) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef):
        scopes = node, *scopes
    elif isinstance(node, ast.Call):
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        wanted = "summary" if name in ("Variant", "derive") else _KEYWORDS.get(name)
        given = [word.value for word in node.keywords if wanted and word.arg == wanted]
        if name in _CALLS:
            given += node.args[_CALLS[name] : _CALLS[name] + 1]
        for argument in given:
            yield from _literals(argument, scopes)
    speaks = getattr(scopes[0], "name", "") in _SPEAKING
    if speaks and isinstance(node, ast.Return | ast.Yield):
        yield from _literals(node.value, scopes)
    for child in ast.iter_child_nodes(node):
        yield from _written(child, scopes)


def _literals(node: ast.AST | None, scopes: tuple[ast.AST, ...]) -> Iterator[str]:
    """Yield each string that an expression may be, following variables."""
    match node:
        case ast.Constant(value=str(text)):
            yield text
        case ast.IfExp(body=first, orelse=second):
            yield from _literals(first, scopes)
            yield from _literals(second, scopes)
        case ast.BoolOp(values=items) | ast.List(elts=items) | ast.Tuple(elts=items):
            for item in items:
                yield from _literals(item, scopes)
        case ast.Dict(values=items):
            for item in items:
                yield from _literals(item, scopes)
        case ast.Subscript(value=table):
            yield from _literals(table, scopes)
        case ast.Name(id=name):
            for place, scope in enumerate(scopes):
                if values := list(_assigned(name, scope)):
                    for value in values:
                        yield from _literals(value, scopes[place + 1 :])
                    break


def _assigned(name: str, scope: ast.AST) -> Iterator[ast.AST | None]:
    whole = isinstance(scope, ast.FunctionDef)
    for node in ast.walk(scope) if whole else ast.iter_child_nodes(scope):
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            targets = getattr(target, "elts", [target])
            values = getattr(node.value, "elts", []) if targets[1:] else [node.value]
            for target, value in zip(targets, values, strict=False):
                if getattr(target, "id", None) == name:
                    yield value

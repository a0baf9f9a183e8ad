"""Keeping a package's catalogues up to date: ``python -m shedding.translate``."""

import argparse
import ast
import importlib
import inspect
import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from shedding._model.messages import COMPILED, FIELD, WORD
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


try:
    from babel import UnknownLocaleError
    from babel.messages import Catalog, mofile, pofile
except ImportError:
    if __name__ != "__main__":
        raise
    sys.exit("Translating needs Babel: pip install babel")

__all__: list[str] = []


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    parser = argparse.ArgumentParser(
        "python -m shedding.translate",
        description="Put a package's English texts in its .po files, and compile them.",
    )
    parser.add_argument("packages", nargs="+", type=Path, metavar="PACKAGE_FOLDER")
    parser.add_argument("--add", metavar="LANGUAGE", help="start on a new language")
    parser.add_argument("--check", action="store_true", help="only say what is amiss")
    options = parser.parse_args(arguments)
    problems: list[str] = []
    for package in options.packages:
        if not (package / "__init__.py").is_file():
            parser.error(f"{package} is not the folder of a package.")
        languages = {path.parents[1].name for path in package.glob("locale/*/*/*.po")}
        languages |= {options.add} - {None}
        if not languages:
            parser.error(f"{package} has no catalogue. Start one, as with --add fi.")
        texts = texts_in(package)
        for language in sorted(languages):
            try:
                problems += _refresh(package, language, texts, check=options.check)
            except (ValueError, UnknownLocaleError, pofile.PoFileError) as error:
                parser.error(f"{package}, {language}: {error}")
    for problem in problems:
        print(problem)
    return 1 if problems and options.check else 0


def _refresh(
    package: Path, language: str, texts: dict[str, str], *, check: bool
) -> Iterator[str]:
    compiled = package / COMPILED.format(language=language)
    source = compiled.with_suffix(".po")
    old = Catalog(language, project=package.name, header_comment="#", fuzzy=False)
    if source.exists():
        old = pofile.read_po(io.BytesIO(source.read_bytes()), abort_invalid=True)
    new = _merged(old, texts)
    for message in filter(lambda message: message.id, new):
        if not message.string or message.fuzzy:
            yield f"{source}: not translated: {message.id}"
        elif extra := _fields(str(message.string)) - _fields(str(message.id)):
            yield f"{source}: no parameter {min(extra)} in: {message.id}"
    po, mo = io.BytesIO(), io.BytesIO()
    pofile.write_po(po, new, width=88, include_lineno=False)
    mofile.write_mo(mo, new)
    if not check:
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_bytes(po.getvalue())
        compiled.write_bytes(mo.getvalue())
    elif not compiled.exists() or _entries(compiled.read_bytes()) != _entries(
        mo.getvalue()
    ):
        yield f"{compiled}: stale; run this again without --check."


def _merged(old: Catalog, texts: dict[str, str]) -> Catalog:
    """Make a catalogue of just these texts, and the words that were put in by hand."""
    new = Catalog(header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for word in old:
        if word.context == WORD:
            new[word.id] = word
    for text, file in texts.items():
        # A translation that was set aside comes back if its text does.
        known = old.get(text) or old.obsolete.get(text)
        added = new.add(text, known.string if known else "", [(file, 0)])
        added.flags = {"fuzzy"} if known and known.fuzzy else set()
        added.user_comments = known.user_comments if known else []
    for message in *old, *old.obsolete.values():
        if message.id and message.string and not new.get(message.id, message.context):
            new.obsolete[str(message.id)] = message
    return new


def _fields(template: str) -> set[str]:
    return {field[1] for field in FIELD.finditer(template)} - {""}


def _entries(compiled: bytes) -> set[tuple[object, ...]]:
    catalogue = mofile.read_mo(io.BytesIO(compiled))
    return {(entry.context, entry.id, entry.string) for entry in catalogue if entry.id}


if __name__ == "__main__":
    sys.exit(main())

"""Keeping a package's catalogues up to date: ``python -m shedding.translate``."""

import argparse
import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from shedding._model.catalogues import COMPILED, WORD
from shedding._model.messages import FIELD
from shedding._text.extracting import texts_in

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

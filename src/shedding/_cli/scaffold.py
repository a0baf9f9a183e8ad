"""The command that writes a new plugin package."""

import importlib.util
import re
import shutil
import string
import unicodedata
from argparse import Namespace
from importlib import resources
from pathlib import Path

import shedding
from shedding import SheddingError, Variant
from shedding._cli.loading import DISTRIBUTION, default_variant
from shedding._cli.output import shell_command
from shedding._words import printable, quote

_MAX_NAME = 40

#: Each template, and where it goes.
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "variant.py": "src/$module/__init__.py",
    "tests.py": "tests/test_$module.py",
}


def new(arguments: Namespace) -> None:
    """Write the package, whole or not at all."""
    folder = Path(arguments.name)
    names = _template_names(folder.name)
    try:
        folder.mkdir()
        try:
            _write(folder, names)
        except BaseException:
            shutil.rmtree(folder)
            raise
    except FileExistsError:
        raise SheddingError(f"{folder} already exists. Choose another name.") from None
    except OSError as error:
        raise SheddingError(f"Cannot write {folder}: {error.strerror}.") from error
    print(printable(f"Wrote the variant {names['name']} into {folder}. Next:"))
    for command in (
        shell_command("cd", str(folder)),
        shell_command("pip", "install", "-e", ".[test]"),
        "pytest",
        f"shedding demo {names['name']}",
    ):
        print(printable(f"  {command}"))


def _template_names(given: str) -> dict[str, str]:
    """Work out what the templates call things."""
    name = Variant(unicodedata.normalize("NFC", given), []).name
    # A game may be called pöytä, but the name of its package must be ASCII.
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", plain) or len(name) > _MAX_NAME:
        raise SheddingError(
            f"A package cannot be named after {quote(given)}. "
            f"Use up to {_MAX_NAME} Latin letters, digits and hyphens."
        )
    package, module = f"shedding-{plain}", f"shedding_{plain.replace('-', '_')}"
    if (
        name in shedding.variants()
        or package == DISTRIBUTION
        or importlib.util.find_spec(module)
    ):
        raise SheddingError(f"The name {name} is taken. Choose another.")
    base = default_variant()
    return {
        "name": name,
        "package": package,
        "module": module,
        "base": base.attr,
        "base_name": base.name,
        "base_module": base.module,
    }


def _write(folder: Path, names: dict[str, str]) -> None:
    templates = resources.files(__package__) / "template"
    for source, target in _FILES.items():
        text = (templates / f"{source}.in").read_text(encoding="utf-8")
        path = folder / string.Template(target).substitute(names)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(string.Template(text).substitute(names), encoding="utf-8")

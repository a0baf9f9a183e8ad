"""The manual names everything that is public."""

import importlib
import inspect
import re
import subprocess
import sys

from sphinx.util.inventory import InventoryFile
from support import ROOT, played

from shedding import Rule, hooks

PARTS = "bots", "effects", "environment", "events", "hooks", "testing"
MODULES = ["shedding_variants", "shedding", *(f"shedding.{part}" for part in PARTS)]


def public_names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value = getattr(module, name)
            yield f"{module.__name__}.{name}"
            # A built-in rule's members are hooks, and its signature shows its fields.
            if isinstance(value, type) and Rule not in value.__mro__[1:]:
                inherited = {
                    member for base in value.__mro__[1:] for member in dir(base)
                }
                for member in vars(value).keys() - inherited:
                    if not member.startswith("_") and member != "type":
                        yield f"{module.__name__}.{name}.{member}"


def literals(page):
    return set(re.findall(r"``(.+?)``", (ROOT / "docs" / page).read_text()))


def test_every_public_name_is_in_the_built_manual(tmp_path):
    build = [sys.executable, "-m", "sphinx", "-qW", ROOT / "docs", tmp_path]
    subprocess.run(build, check=True)
    with open(tmp_path / "objects.inv", "rb") as file:
        inventory = InventoryFile.load(file, "", lambda _, path: path)
    documented = {name for names in inventory.values() for name in names}
    assert set(public_names()) - documented == set()


def test_every_hook_argument_is_explained():
    specs = (getattr(hooks, name) for name in hooks.__all__)
    taken = {name for spec in specs for name in inspect.signature(spec).parameters}
    assert taken <= literals("plugins/hooks.rst")


def test_every_refusal_code_is_listed():
    source = "".join(path.read_text() for path in ROOT.glob("src/**/*.py"))
    codes = set(re.findall(r'(?:(?<!>>> )[Rr]efusal\(\s*|code = )"([a-z-]+)"', source))
    assert len(codes) > 15
    assert codes <= literals("reference/refusals.rst")


def test_every_key_of_a_position_is_listed():
    keys = played("mukava", 1).position().keys() - {"pile", "stock"}
    assert keys <= literals("reference/formats.rst")

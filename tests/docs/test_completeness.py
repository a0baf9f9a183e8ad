"""The manual explains every argument, code and key. Its build checks the names."""

import inspect
import re

from support import ROOT, played

from shedding import hooks


def literals(page):
    return set(re.findall(r"``(.+?)``", (ROOT / "docs" / page).read_text()))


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

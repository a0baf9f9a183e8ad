"""Every example in the README, the manual and the docstrings runs here."""

import doctest
import functools
import importlib
import pkgutil
import re

import pytest
from support import ROOT
from sybil import Sybil
from sybil.evaluators.python import PythonEvaluator
from sybil.parsers import markdown, rest

import shedding
import shedding_variants

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PAGES = sorted(
    str(path.relative_to(ROOT))
    for path in [ROOT / "README.md", *ROOT.glob("docs/**/*.rst")]
)
MODULES = [
    module.name
    for package in (shedding, shedding_variants)
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
]


class Reader:
    """Follows a page as its reader would: typing the commands, and saving the files."""

    def __init__(self, sandbox):
        self.sandbox = sandbox

    def code(self, example):
        options = example.region.lexemes.get("options", {})
        name, _, how = options.get("caption", "").partition(" ")
        if not name:
            return PythonEvaluator()(example)
        path = self.sandbox.folder / name
        before = path.read_text() if how == "(add)" else ""
        path.write_text(before + example.parsed)
        return None

    def console(self, example):
        for step in re.split(r"(?m)^\$ ", example.parsed)[1:]:
            command, _, expected = step.partition("\n")
            found = self.sandbox.run(command)
            if command.startswith("cd "):
                self.sandbox.folder /= command[3:]
            assert doctest.OutputChecker().check_output(expected, found, FLAGS), found


@pytest.mark.parametrize("page", PAGES)
def test_page(page, sandbox, monkeypatch):
    monkeypatch.chdir(sandbox.folder)
    reader, path = Reader(sandbox), ROOT / page
    if path.suffix == ".md":
        # Its shell commands install the project, so .ci/run runs them.
        parsers = [markdown.PythonCodeBlockParser()]
        blocks = path.read_text().count("```python")
    else:
        parsers = [
            rest.DocTestParser(FLAGS),
            rest.CodeBlockParser("python", reader.code),
            rest.CodeBlockParser("toml", reader.code),
            rest.CodeBlockParser("console", reader.console),
        ]
        blocks = len(re.findall(r"(?m)code-block:|^>>> ", path.read_text()))
    examples = list(Sybil(parsers).parse(path))
    assert len(examples) == blocks
    for example in examples:
        example.evaluate()


@functools.cache
def imports_on(page):
    """Run the imports that a page gives for the examples in docstrings."""
    names = {"__name__": "example"}
    blocks = Sybil([rest.PythonCodeBlockParser()]).parse(ROOT / "docs" / page)
    exec(next(iter(blocks)).parsed, names)
    return names


DOCSTRINGS = [
    test
    for name in MODULES
    for test in doctest.DocTestFinder().find(importlib.import_module(name))
    if test.examples
]


@pytest.mark.parametrize("test", DOCSTRINGS, ids=lambda test: test.name)
def test_docstring(test):
    is_hook = test.name.startswith("shedding.hooks.")
    page = "plugins/hooks.rst" if is_hook else "reference/api.rst"
    test.globs = imports_on(page).copy()
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


def test_no_docstring_example_is_missed():
    written = sum(path.read_text().count(">>> ") for path in ROOT.glob("src/**/*.py"))
    assert sum(len(test.examples) for test in DOCSTRINGS) == written

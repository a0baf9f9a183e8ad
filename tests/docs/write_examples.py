"""Write the manual's examples as modules to type-check: write_examples.py FOLDER"""

import sys
from pathlib import Path

from sybil import Sybil
from sybil.parsers import markdown, rest

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", "docs/index.rst", "docs/concepts.rst", "docs/quickstart.rst"]
PAGES += [str(path) for path in ROOT.glob("docs/plugins/*.rst")]


def code_of(path):
    if path.suffix == ".md":
        parsers = [markdown.PythonCodeBlockParser()]
    else:
        parsers = [rest.DocTestParser(), rest.PythonCodeBlockParser()]
    examples = [
        example.parsed
        for example in Sybil(parsers).parse(path)
        # A block with a caption is a file of a package, which is not installed.
        if "caption" not in example.region.lexemes.get("options", {})
    ]
    return "\n".join(getattr(parsed, "source", parsed) for parsed in examples)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir()
    # An example often ends in a bare expression, whose value the page shows.
    (folder / "pyrightconfig.json").write_text('{"reportUnusedExpression": false}')
    for page in map(ROOT.joinpath, PAGES):
        name = page.stem.replace("-", "_").lower()
        (folder / f"page_{name}.py").write_text(code_of(page))

"""No modules import each other in a circle."""

import ast
import graphlib

from support import ROOT

SOURCE = ROOT / "src"


def test_there_is_no_circle():
    paths = {
        ".".join(path.relative_to(SOURCE).with_suffix("").parts): path
        for path in SOURCE.rglob("*.py")
    }
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}
    graph = {name: set(imports(path, paths)) for name, path in paths.items()}
    # The package's face exports the tools, which are built on its other names.
    graph["shedding"] -= {n for n in paths if n.startswith(TOOLS)}
    # A view makes a sample game, and names that class for type checkers alone.
    graph["shedding._game.view"].discard("shedding._game.game")
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(paths)


TOOLS = "shedding.bots", "shedding.testing", "shedding._simulation"


def imports(path, modules):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in modules)
        elif isinstance(node, ast.ImportFrom) and node.module in modules:
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in modules else node.module

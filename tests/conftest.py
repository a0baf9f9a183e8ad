import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from support.sandbox import Sandbox

from shedding._cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# The commands would otherwise speak the language of the machine.
os.environ["LANGUAGE"] = "en"
# Tests start many Pythons, and each would otherwise compile the library anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Full collections of all that pytest and the accelerator hold take a second each.
gc.set_threshold(20_000, 20, 50)


collect_ignore = ["browser"]  # They need Chromium: .ci/browser runs them.


@pytest.fixture
def run(capsys):
    """Run the command line in this process; give its status, output and errors."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def sandbox(tmp_path):
    return Sandbox(tmp_path)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a distribution with one module and some entry points on the import path."""

    def install(name, source, *, variants=None, rules=None):
        folder = tmp_path / name
        info = folder / f"{name}-1.0.dist-info"
        info.mkdir(parents=True)
        (folder / f"{name}.py").write_text(source)
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        lines = []
        for group, entries in ("variants", variants), ("rules", rules):
            lines.append(f"[shedding.{group}]")
            lines += [f"{key} = {name}:{attr}" for key, attr in (entries or {}).items()]
        (info / "entry_points.txt").write_text("\n".join(lines))
        monkeypatch.syspath_prepend(folder)

    return install

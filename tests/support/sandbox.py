"""A throwaway Python environment, into which a test can really install packages."""

import os
import site
import subprocess
import sysconfig
import venv
from pathlib import Path

_COMMANDS = "".join(
    f'{name}() {{ python -m {name} "$@"; }}; ' for name in ("pip", "pytest", "shedding")
)


class Sandbox:
    """It sees the packages of the tests' own environment, and needs no network."""

    def __init__(self, folder):
        home = folder / "environment"
        venv.create(home, symlinks=True)
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(home)}))
        outer = (f"import site; site.addsitedir({p!r})" for p in site.getsitepackages())
        (packages / "outer.pth").write_text("\n".join(outer))
        self.folder = folder / "work"
        self.folder.mkdir()
        self._environment = os.environ | {
            "PATH": f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "PIP_NO_INDEX": "1",
            "PIP_QUIET": "0",
            "PIP_NO_BUILD_ISOLATION": "0",  # Pip reads this one backwards.
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        }

    def run(self, command):
        """Run a shell command, and return all that it printed."""
        done = subprocess.run(
            ["bash", "-c", _COMMANDS + command],
            cwd=self.folder,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=300,
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

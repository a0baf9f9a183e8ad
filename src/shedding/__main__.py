"""``python -m shedding``."""

import sys

from shedding._cli import main

if __name__ == "__main__":
    sys.exit(main())

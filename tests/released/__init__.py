"""What release 0.1.0 does, as recorded from it. See record.py."""

from pathlib import Path

RECORDED = Path(__file__).parent / "recorded"
SAVES = Path(__file__).parent / "saves"

"""What earlier releases did and wrote, as recorded from them. See record.py."""

from pathlib import Path

RECORDED = Path(__file__).parent / "recorded"
SAVES = Path(__file__).parent / "saves"
MATCHES = Path(__file__).parent / "matches"

import sys


def test_play_with_its_input_closed(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    error = "shedding: 'play' needs input and output, and one is closed.\n"
    assert run("play") == (2, "", error)

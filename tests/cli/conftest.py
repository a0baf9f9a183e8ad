import builtins

import pytest


@pytest.fixture
def play(run, tmp_path, monkeypatch, capsys):
    """Sit at a game in this process. Give what was shown before and after each line.

    A line may be a function of what was last shown, and then answers every prompt.
    """
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def play(table, *lines, flags=()):
        if isinstance(table, str):
            words = table.split()
        else:
            table.save("game.json")
            words = ["--resume", "game.json"]
        shown, left = [], list(lines)

        def answer(prompt):
            shown.append(capsys.readouterr().out)
            if not left or len(shown) > 1000:
                raise EOFError
            return left[0](shown[-1]) if callable(left[0]) else left.pop(0)

        monkeypatch.setattr(builtins, "input", answer)
        status, out, err = run("play", *words, *flags)
        assert (status, err) == (0, "")
        return [*shown, out]

    return play

"""A later release may add to what programs are written against, and that is all."""

import json

import pytest

from released import RECORDED, surface


def recorded(name):
    return json.loads((RECORDED / f"{name}.json").read_text())


def broken_arguments(old, new):
    """Tell whether a call that worked could now fail, or mean something else."""
    in_order = [argument for argument in old if " positional" in argument]
    added = [argument for argument in new if argument not in old]
    return (
        new[: len(in_order)] != in_order
        or not set(old) <= set(new)
        or not all(" = " in argument or " var_" in argument for argument in added)
    )


def broken(old, new):
    return (
        new is None
        or new["kind"] != old["kind"]
        or ("values" in old and new.get("values") != old["values"])
        or not set(old.get("bases", ())) <= set(new.get("bases", ()))
        or (
            "arguments" in old
            and broken_arguments(old["arguments"], new.get("arguments", []))
        )
    )


def test_public_names_keep_their_members_and_arguments():
    now = surface.names()
    changes = [
        f"{name}\n  was {old}\n  now {now.get(name)}"
        for name, old in recorded("names").items()
        if broken(old, now.get(name))
    ]
    assert not changes, "\n".join(changes)


@pytest.mark.parametrize("part", ["hooks", "rules", "entry_points", "flags"])
def test_nothing_is_taken_away(part):
    now = getattr(surface, part)()
    assert not [f"{name} is gone" for name in recorded(part) if name not in now]
    lost = [
        f"{name}: {item}"
        for name, items in recorded(part).items()
        for item in items
        if item not in now[name]
    ]
    assert not lost, "\n".join(lost)


def test_the_environment_keeps_its_layouts():
    tables = {name: name.split() for name in recorded("layouts")}
    now = {name: surface.layout(v, int(n)) for name, (v, n) in tables.items()}
    assert now == recorded("layouts")

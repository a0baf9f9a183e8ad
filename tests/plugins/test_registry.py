import pytest
from support import GAMES, played

import shedding
from shedding import Game, RulesError, rules
from shedding.testing import position

NO_ACES = """
import shedding, shedding_variants

class NoAces(shedding.Rule):
    @shedding.hookimpl
    def veto_play(self, rank):
        return "Not here." if rank == "A" else None

STRICT = shedding_variants.MUKAVA.derive("strict", NoAces())
"""


def test_the_built_in_games_are_installed():
    assert set(GAMES) <= set(shedding.variants())


def test_a_strangers_plugin_works_by_name_and_is_not_turned_on(install):
    install(
        "friend", NO_ACES, variants={"strict": "STRICT"}, rules={"no-aces": "NoAces"}
    )
    assert position("mukava", "AC", "5S").is_legal("play AC")
    for table in "strict", rules("piina", "No Aces"):
        assert position(table, "AC 4C", "5S").why_not("play AC").rule == "no-aces"


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("import missing_thing", "No module named 'missing_thing'"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("GAME = 5", "is not a shedding.Variant"),
    ],
)
def test_a_broken_plugin_breaks_only_itself(install, run, source, why):
    install("cracked", source, variants={"cracked": "GAME"})
    with pytest.raises(RulesError, match=why):
        rules("cracked")
    assert rules("mukava").name == "mukava"
    status, out, _ = run("list")
    assert status == 0
    assert why in " ".join(out.split())
    assert "china-hand  (shedding-games)" in out


def test_two_packages_with_one_name(install):
    for package in "one", "other":
        install(package, NO_ACES, rules={"no-aces": "NoAces"})
    with pytest.raises(RulesError, match="claimed by one and other"):
        rules("mukava", "no-aces")


@pytest.mark.parametrize("order", [("yes", "no"), ("no", "yes")])
def test_the_order_of_installation_does_not_matter(install, order):
    for name in order:
        source = (
            f"import shedding\nclass {name.title()}(shedding.Rule):\n"
            f"    @shedding.hookimpl\n    def burns(self): return {name == 'yes'}"
        )
        install(f"say_{name}", source, rules={name: name.title()})
    assert played(rules("mukava", "no", "yes"), 5).view(None).pile == ()
    assert played(rules("mukava", "yes", "no"), 5).view(None).pile != ()


@pytest.mark.parametrize("group", ["console_scripts", "shedding.variants"])
@pytest.mark.parametrize("line", [b"odd = not a module!", b"odd", b"odd = \xff"])
def test_a_malformed_entry_point_breaks_only_itself(install, tmp_path, group, line):
    install("untidy", "")
    (path,) = tmp_path.glob("untidy/*/entry_points.txt")
    path.write_bytes(f"[{group}]\n".encode() + line)
    assert rules("mukava", "skip").name == "mukava"
    with pytest.raises(RulesError, match=r"odd from untidy is broken|Unknown variant"):
        rules("odd")


def test_a_games_rule_can_be_named_in_another(install):
    install("cracked", "raise SystemExit", variants={"cracked": "GAME"})
    table = rules("shithead", "first-wins", "court-bar")
    assert str(table) == "shithead +first-wins +court-bar -last-loses"
    assert Game.from_json(played(table, 3).to_json()).rules == table


def test_namesakes_are_told_apart_by_their_game():
    with pytest.raises(RulesError, match=r"Say which: .*mukava/two"):
        rules("president", "two")
    assert rules("president", "two:again=yes") == rules("president", "mukava/two")
    table = rules("shithead", "mukava/starter")
    assert str(table) == "shithead +mukava/starter"
    assert (
        Game.from_json(played(table, 3).to_json()).rules == table != rules("shithead")
    )
    with pytest.raises(RulesError, match="Unknown rule of mukava 'startr'"):
        rules("shithead", "mukava/startr")


def test_a_shadowed_copy_of_a_package_does_not_count(install, tmp_path):
    install(
        "old_copy", NO_ACES, rules={"no-aces": "NoAces"}, variants={"strict": "STRICT"}
    )
    install("new_copy", NO_ACES, rules={"no-aces": "NoAces"})
    for folder, name in ("old_copy", "my.plug"), ("new_copy", "My_Plug"):
        (info,) = (tmp_path / folder).glob("*.dist-info")
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\n")
        info.rename(info.with_name(f"{name}-1.0.dist-info"))
    assert "strict" not in shedding.variants()
    assert type(rules("mukava", "no-aces").rules[-1]).__module__ == "new_copy"


def test_a_name_never_imports_a_file(tmp_path, monkeypatch):
    (tmp_path / "ours.py").write_text("open('imported', 'w').close()")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name in "./ours.py", "ours.py:NoAces", "ours:NoAces":
        for arguments in [name], ["mukava", name]:
            with pytest.raises(RulesError):
                rules(*arguments)
    assert not (tmp_path / "imported").exists()

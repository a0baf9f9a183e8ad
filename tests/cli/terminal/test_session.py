"""The terminal game, played in this process."""

import re
import shlex
import tomllib

import pytest
from support import GAMES, ROOT

import shedding
from shedding import Game, Match
from shedding._cli import loading
from shedding.testing import after, position


def flat(*shown):
    return " ".join(" ".join(shown).split())


def on_hints(shown):
    found = re.match(r"(?:Hint|Vihje): (.*)", flat(shown))
    return found[1] if found else "hint"


@pytest.mark.parametrize("variant", [*GAMES, "mukava --with jump-in --with jokers"])
def test_a_whole_game_on_hints_in_words_and_eighty_columns(play, tmp_path, variant):
    shown = play(f"{variant} --seed 3 --seat 1", on_hints)
    assert re.search("won|lost", shown[-1])
    assert max(map(len, "".join(shown).splitlines())) <= 80
    assert not re.search(r"[({]\d+,|None|True|\w:\w|…", flat(*shown))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("examples/rules/*")), ids=lambda p: p.stem
)
def test_a_whole_game_of_each_example_rule_file(play, path):
    shown = play("--seed 3", on_hints, flags=[path])
    assert tomllib.loads(path.read_text("utf-8"))["name"] in "".join(shown)
    assert re.search("won|lost", shown[-1])


def test_a_rank_is_never_mistaken_for_a_menu_key(play):
    game = position("mukava", "5C 6C 7C 8C 9C QC", "KD KH", pile="5H")
    first, then, _ = play(game, "6")
    assert re.findall(r"(\d+)\)", first) == ["1", "2", "3", "4", "10", "11"]
    assert "You played the 6♣." in then


def test_a_bid_is_never_mistaken_for_a_menu_key(play):
    game = after(Game("dou-dizhu", seed=1, dealer=1), "bid 1")
    first, refused, *_ = play(game, "1")
    assert "2) bid 2 3) bid 3 4) pass" in flat(first)
    assert "You cannot 'bid 1' now." in refused


def test_a_menu_loose_text_a_refusal_and_undo(play):
    game = position("mukava", "4C 7C 7H KS", "9D QD", pile="5H")
    shown = play(game, "k", "undo", "7 7", "undo", "3", "rules", "[bold]", "help")
    assert "1) play 7 2) play 7 7 3) pickup" in flat(shown[0])
    assert "J, Q, K and A may not go on a 3, 4, 5 or 6." in shown[1]
    assert "no move to undo" in shown[2]
    assert "You played the 7♣ and 7♥. Seat 1 played the 9♦." in flat(shown[3])
    assert "4♣ 7♣ 7♥ K♠" in shown[4]
    assert "You picked up" in shown[5]
    assert "court-bar" in shown[6]
    assert "'[bold]'" in shown[7]
    assert "pickup: Take the pile to hand." in shown[8]


def test_the_loser_is_named(play):
    game = position("shithead", "5C", "3C 4C", pile="5H")
    assert "Seat 1 lost." in play(game, "5")[-1]


def test_a_long_menu_counts_what_it_leaves_out(play):
    first, everything, *_ = play("china-hand --seed 1", "more")
    left_out = int(re.search(r"(\d+) moves are not shown", first)[1])
    keys = [len(re.findall(r"\d\) ", shown)) for shown in (first, everything)]
    assert keys == [6, 6 + left_out]


@pytest.mark.parametrize("variant", ["china-hand", "dou-dizhu", "uno"])
def test_twenty_four_columns_hide_nothing(play, monkeypatch, variant):
    wide = play(f"{variant} --seed 1 --ascii")[0]
    monkeypatch.setenv("COLUMNS", "24")
    narrow = play(f"{variant} --seed 1 --ascii")[0]
    assert max(map(len, narrow.splitlines())) <= 24
    assert set(re.findall(r"\w+", wide)) - {"hand"} <= set(re.findall(r"\w+", narrow))


def test_an_unclear_move_gets_a_menu_of_its_own(play):
    game = position("crazy-eights", "5C 5D 8C", "3C 4C", pile="5H")
    _, asked, made, *_ = play(game, "5", "2")
    assert flat(asked) == "Which of these? 1) play 5♣ 2) play 5♦"
    assert "You played the 5♦." in made


def test_the_table_brings_the_whole_menu_back(play):
    game = position("crazy-eights", "5C 5D 8C", "3C 4C", pile="5H")
    first, _, again, _ = play(game, "5", "table")
    assert first.endswith(again)
    assert "play 8♣" in again


def test_an_offer_is_described_and_not_listed(play):
    first = play("cheat --seed 1")[0]
    assert "To play, type any 1-4 of your cards." in first
    assert "1)" not in first


def bluffing(hand, **rest):
    return position(shedding.rules("paskahousu", "bluff"), hand, "3C 3D 5S", **rest)


def test_a_bluffers_menu_has_the_truth_and_one_sentence_for_the_lies(play):
    first = flat(play(bluffing("4C 9D 9H"))[0])
    assert "1) play 4 four 2) play 9 nine 3) play 9 9 nine" in first
    assert first.count("To play, type any 1-3 of your cards. End the line with") == 1


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("play 4C 9D king", "play 4C 9D king"),
        ("4 9d kings", "play 4C 9D king"),
        ("4 9d k", "play 4C 9D king"),
        ("4 as 9", "play 4C nine"),
        ("9 9", "play 9D 9H nine"),
        ("nines", "play 9D 9H nine"),
        ("3", "play 9D 9H nine"),
    ],
)
def test_a_play_with_a_claim(play, line, move):
    play(bluffing("4C 9D 9H"), line)
    assert str(Game.load("game.json").history[0][1]) == move


def test_the_ace_of_spades_is_not_taken_for_the_word_as(play):
    play(bluffing("4C AS 9H"), "4C AS king")
    assert str(Game.load("game.json").history[0][1]) == "play 4C AS king"


def test_the_pile_shows_its_claims_and_a_refusal_names_them(play):
    game = after(bluffing("4C 9D 9H", turn=1), "play 3C five", "pass")
    first, refused, _ = play(game, "4 as k", flags=["--language", "fi"])
    assert "1 kortti nurin päin; viimeksi väitetty: 5" in first
    assert refused.startswith("Kuningas ei käy viitosen päälle.")


def test_mixed_cards_with_no_claim_get_a_menu_of_claims(play):
    asked = flat(play(bluffing("4C 9D 9H"), "4 9d")[1])
    assert asked.startswith("Which of these? 1) play 4 9 three")


def test_named_seats_show_their_numbers_when_one_must_be_chosen(play):
    rules = shedding.rules("crazy-eights", "trade-hands")
    game = position(rules, "7H 2C", "3C 4C", "9D", pile="5H")
    before, asked, traded, _ = play(game, "7", "2", flags=["--names", "A,Eero,Ilo"])
    assert ("2: Ilo" in before, "2: Ilo" in asked) == (False, True)
    assert "You traded hands with Ilo" in flat(traded)


def test_a_claim_can_be_challenged_or_let_stand(play):
    game = after(position("cheat", "2C 3C", "5C 6C", turn=1), "play 5C")
    first, passed, *_ = play(game, "")
    assert "Pile: 1 card, face down" in play(game, "table")[1]
    assert "5♣" not in first
    assert "Press Enter for 'pass'." in first
    assert "You passed." in passed
    assert "showed the 5♣" in flat(play(game, "c")[1])


def test_with_nothing_to_throw_in_nobody_is_asked(play):
    hands = "7C KD", "9C 10S 10D"
    game = position("durak", *hands, stock="6S 6H", memory={"trump": "H"})
    first, then, undone, _ = play(game, "7", "undo")
    assert "Stock: 2 cards, with 6♥ face up" in first
    assert "Hearts are trumps" in first
    assert "You passed" in then
    assert "You took back 'play 7♣'." in undone


def test_a_row_for_each_suit(play):
    game = position("ristiseiska", "5C", "2C", "3C", clubs="6C 7C 8C", hearts="7H")
    assert re.search(
        r"Clubs: 6♣ 7♣ 8♣ +│\n│ Diamonds: - +│\n│ Hearts: 7♥", play(game)[0]
    )


def uno(*hands, **rest):
    return position("uno", *hands, pile="red:1", stock="blue:7 blue:8 blue:9", **rest)


def test_the_call_comes_with_the_card_or_before_any_bot_can_catch(play):
    game = uno("red:5 green:2", "red:3 red:4 red:6")
    assert "You called uno" in play(game, "r5 uno")[1]
    _, chance, called, _ = play(game, "r5", "uno")
    assert "1) uno You may move out of turn." in flat(chance)
    assert "You called uno" in called
    assert "caught you" in play(game, "r5", "")[2].lower()


def test_the_person_can_catch(play):
    hands = "green:2 green:3 green:4", "red:3 red:4", "red:6 red:7 red:8"
    game = after(uno(*hands, turn=1), "play red:3")
    assert "You caught" in play(game, "catch")[1]


def test_a_chance_that_was_let_go_is_not_offered_again(play, tmp_path):
    (tmp_path / "drawer.py").write_text(
        "def bot(view):\n"
        "    if view.seat in view.waiting:\n"
        "        return 'pass' if view.drawn else 'draw'\n"
    )
    game = uno("red:5 green:2", "green:3 green:4 green:6", "green:7 green:8 green:9")
    shown = play(game, "r5", "", flags=["--bots", "drawer:bot"])
    assert ["out of turn" in text for text in shown] == [False, True, False, False]


@pytest.mark.parametrize(
    "lines", [["w green"], ["green wild"], ["play green w"], ["wild", "color green"]]
)
def test_a_wild_card_and_its_colour(play, lines):
    game = uno("wild:any green:2 green:5", "red:3 red:4 red:6")
    play(game, *lines)
    made = [str(move) for _, move in Game.load("game.json").history]
    assert made[:2] == ["play wild:any", "colour green"]


def test_an_eight_and_its_suit_in_one_line(play):
    game = position("crazy-eights", "5C 8C 2H", "3C 4C 9H", pile="5H")
    assert "named hearts" in flat(play(game, "8c hearts")[1])


def test_a_card_that_is_not_held_is_not_taken_for_an_answer(play):
    game = uno("red:5 green:2 green:3", "red:3 red:4 red:6")
    assert "You have no green 5" in play(game, "green 5")[1]


def test_people_take_turns_at_the_keyboard_and_see_only_their_own_cards(play):
    game = position("mukava", "4C 7C KS", "8D QD AD", "9H JH AH", pile="3H")
    flags = "--seat", "0,2", "--names", "Aino,Bot,Eero"
    shown = play(game, "", "7", "", "9", "", "quit", flags=flags)
    to_aino, aino, to_eero, eero, back, again, saved = shown
    assert flat(to_aino) == flat(back) == "Pass the keyboard to Aino, and press Enter."
    assert flat(to_eero) == "Pass the keyboard to Eero, and press Enter."
    assert ("K♠" in aino, "A♥" in aino) == (True, False)
    assert ("K♠" in eero, "A♥" in eero) == (False, True)
    assert "Aino played the 7♣. Bot played the 8♦." in flat(eero)
    assert "You played the 7♣. Bot played the 8♦. Eero played the 9♥." in flat(again)
    assert "--seat 0,2" in saved


def test_a_match_of_people_alone_ends(play):
    def answer(shown):
        return "" if re.search("keyboard|next hand", shown) else on_hints(shown)

    shown = play("big-two --players 2 --seat 0,1 --hands 2 --seed 1", answer)
    assert "won the match" in shown[-1]


def test_cutting_in_is_offered(play):
    rules = shedding.rules("mukava", "jump-in")
    game = position(rules, "9S 4C", "KS KD QD", pile="9C 9D 9H", turn=1)
    assert "burned the pile" in play(game, "9")[1]
    assert "Seat 1 played" in play(game, "")[1]


def test_bots_that_go_round_in_circles_are_stopped(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(loading, "MAX_BOT_MOVES", 10)
    game = Game("shithead", seed=1)
    game.resign(0)
    game.save("game.json")
    status, out, err = run("play", "--resume", "game.json")
    assert (status, "Saved." in out, "does not end" in err) == (2, True, True)
    assert Game.load("game.json").move_number == 11


def test_a_vetos_escape_character_stays_text(play, install):
    source = (
        "import shedding\nclass Loud(shedding.Rule):\n    '''No kings.'''\n"
        "    @shedding.hookimpl\n"
        "    def veto_play(self, rank): return 'No\\x1b[2J.' if rank == 'K' else None"
    )
    install("loud", source, rules={"loud": "Loud"})
    game = position(shedding.rules("mukava", "loud"), "KC 9C", "4C", pile="8C")
    assert play(game, "k")[1] == "No\\x1b[2J.\n"


def test_a_name_stays_text(play):
    first = play("mukava --seed 3", flags=["--names", "Aino,[red]{x},7H,\x1b[2J"])[0]
    for name in "Aino (you)", "[red]{x}", "7H", "\\x1b[2J":
        assert f"│ {name} " in first


def test_a_match_is_saved_between_hands_and_resumed_as_it_was(play):
    def to_the_end_of_the_hand(shown):
        return "quit" if "Paina Enter, niin" in shown else on_hints(shown)

    flags = "--seat", "1", "--language", "fi", "--names=-A,Eero K"
    shown = play("big-two --seed 1 --hands 2", to_the_end_of_the_hand, flags=flags)
    assert "Jako 1/2." in shown[0]
    assert "Tilanne 1 jaon jälkeen" in shown[-2]
    words = shlex.split(shown[-1].partition("shedding play")[2])
    assert words == ["--resume", "shedding-save.json", *flags]
    assert len(Match.load("shedding-save.json").results) == 1
    shown = play("", on_hints, flags=words)
    assert "Jako 2/2." in flat(*shown)
    assert re.search("voit(it|ti) ottelun", shown[-1])


def test_save(play, tmp_path):
    (tmp_path / "taken").touch()
    lines = "save taken", "save no/such/folder", "save My Game.json"
    _, taken, nowhere, saved, _ = play("mukava --seed 3", *lines)
    assert "already exists" in taken
    assert "Cannot write" in nowhere
    assert "--resume 'My Game.json'" in saved
    assert Game.load(tmp_path / "My Game.json") == Game("mukava", seed=3)

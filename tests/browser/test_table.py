"""The front end, on the example host, which runs under a URL prefix throughout."""

import importlib
import itertools
import random
import re
import secrets

import pytest
from playwright.sync_api import expect
from support import GAMES, ROOT
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

import shedding

CORNER = {"x": 10, "y": 20}  # The part of a card that its neighbour leaves in sight.
PHONE = {
    "viewport": {"width": 360, "height": 700},
    "has_touch": True,
    "is_mobile": True,
}


class Site:
    """The host, with a way to store a game as it stands and to read it back."""

    def __init__(self, folder, serve):
        self.host = importlib.import_module("host")
        self.tables = self.host.Tables(folder)
        mounts = {"/cards": self.host.create_app(folder)}
        self.url = serve(DispatcherMiddleware(NotFound(), mounts)) + "/cards/"

    def sit(self, page, match, seat):
        """Open a seat at a table of people, where nothing moves by itself."""
        session = self.host.Session(match, [], [None] * match.players, "en", 0, 0)
        table, keys = self.tables.add(session)
        page.goto(f"{self.url}games/{table}/{keys[seat]}")
        wait_for_move(page, match.game.move_number)

    def game(self, page):
        return self.tables.read(*page.url.split("/")[-2:])[0].match.game


@pytest.fixture
def site(tmp_path, serve, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.setattr(secrets, "randbits", lambda bits: 1)  # The seed of every deal.
    return Site(tmp_path / "tables", serve)


def wait_for_move(page, number):
    page.wait_for_selector(f".felt[data-move-number='{number}']")


def choose(page, card, tap=False):
    """Click a card that is lit up, and wait until the table shows it as chosen."""
    chosen = page.locator(f"[aria-pressed=true][data-card='{card}']")
    copies = chosen.count()
    lit = page.locator(f".playable[data-card='{card}']").first
    (lit.tap if tap else lit.click)(position=CORNER)
    chosen.nth(copies).wait_for()


def make(page, move, tap=False):
    """Make a move as a player would. Its cards are clicked from last to first."""
    for card in reversed(move.cards):
        choose(page, card, tap)
    press = page.tap if tap else page.click
    if move.verb in ("flip", "draw") and move.choice:
        press(f".mine [data-zone=down] .playable >> nth={move.choice - 1}")
    press(f"[data-move='{move}']")


def moments(rules):
    """Yield a match, a seat and a move of each sort that a seeded game comes to."""
    match, chance, met = shedding.Match(rules, seed=1), random.Random(1), set()
    game = match.game
    while not game.over and game.move_number < 150:
        for seat in game.movers:
            for move in game.legal_moves(seat)[:60]:
                waited_for = seat in game.view(None).waiting
                sort = move.verb, min(len(move.cards), 2), not move.choice, waited_for
                if sort not in met:
                    met.add(sort)
                    yield match.copy(), seat, move
        moves = game.legal_moves()
        game.play(moves[0] if chance.random() < 0.8 else chance.choice(moves))


def make_every_sort_of_move(site, page, rules, most=None):
    """Tap each sort of move on a phone, and return the moves that were made."""
    made = []
    for match, seat, move in itertools.islice(moments(rules), most):
        site.sit(page, match, seat)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        make(page, move, tap=True)
        wait_for_move(page, match.game.move_number + 1)
        assert site.game(page).history[-1] == (seat, move)
        made.append(move)
    return made


def test_mukava_from_the_lobby_to_the_end_with_a_reload(site, page):
    page.goto(site.url)
    page.select_option("[name=players]", "2")
    page.select_option("[name=pace]", "0")
    page.click("summary")
    page.check("[value=skip]")
    page.check("li:has([value=skip]) [name=rank] [value='4']")
    expect(page.locator(".sentences")).to_contain_text(re.compile("4|four"))
    page.get_by_role("button", name="Deal").click()

    turns = 0
    while True:
        page.wait_for_selector(".my-move, .over")
        game = site.game(page)
        if game.over:
            break
        if 0 not in game.view(0).waiting or game.movers != (0,):
            continue
        wait_for_move(page, game.move_number)
        turns += 1
        if turns == 5:
            before = page.inner_text(".room")
            page.reload()
            wait_for_move(page, game.move_number)
            assert page.inner_text(".room") == before
        make(page, shedding.bots.named("greedy")(game.view(0)))
        page.wait_for_selector(f".felt:not([data-move-number='{game.move_number}'])")

    assert turns > 10
    assert game.rules == shedding.rules("mukava", "skip:rank=4,8")
    expect(page.locator(".status")).to_contain_text("won the game")
    page.get_by_role("button", name="Deal the next hand").click()
    expect(page.locator(".side h2")).to_contain_text("Hand 2")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_can_be_played_on_a_phone(site, new_page, game):
    most = 3 if game in ("china-hand", "piina") else None  # The rest are Mukava's.
    made = make_every_sort_of_move(site, new_page(**PHONE), game, most)
    assert len(made) > 1
    needed = {"durak": "beat", "uno": "catch", "cheat": "challenge", "mukava": "up"}
    assert needed.get(game, "play") in [move.verb for move in made]


def test_a_play_with_a_claim(site, new_page):
    rules = shedding.rules("paskahousu", "bluff")
    made = make_every_sort_of_move(site, new_page(**PHONE), rules)
    assert any(len(move.cards) > 1 and move.choice for move in made)


def test_cards_whose_order_matters_get_a_button_for_each_order(site, page):
    for seed in range(100):
        match = shedding.Match(shedding.rules("crazy-eights", "sets"), 2, seed)
        pairs = [m for m in match.game.legal_moves() if len(m.cards) == 2]
        if both_ways := [
            m for m in pairs if f"play {m.cards[1]} {m.cards[0]}" in map(str, pairs)
        ]:
            break
    site.sit(page, match, match.game.turn)
    make(page, both_ways[0])
    wait_for_move(page, 1)
    assert site.game(page).view(None).top == both_ways[0].cards[1]


STRANGER = '''
from shedding import Rule, Zone, effects, hookimpl, new_move
from shedding_variants import CRAZY_EIGHTS

class Pocket(Rule):
    """A player may pocket a card, or wave."""

    @hookimpl
    def zones(self):
        return [Zone("pocket", "owner")]

    @new_move("pocket", "Hide <b>a card</b>.", cards=1, label="<i>Pocket</i>")
    def pocket(self, move):
        return [effects.Transfer("hand", "pocket", move.cards)]

    @new_move("wave", "Wave a hand.", choices=["left", "right"])
    def wave(self):
        return [effects.Announce("waved")]

POCKETS = CRAZY_EIGHTS.derive("pockets", Pocket())
'''


def test_a_strangers_plugin_with_its_own_zone_and_moves(site, page, install):
    install("stranger", STRANGER, variants={"pockets": "POCKETS"})
    match = shedding.Match("pockets", 2, seed=1)
    card = match.game.view(0).hand[0]
    site.sit(page, match, 0)
    choose(page, card)
    page.get_by_role("button", name="<i>Pocket</i>").click()
    expect(
        page.locator(f".mine [data-zone=pocket] [data-card='{card}']")
    ).to_be_visible()
    site.sit(page, match, 0)
    page.get_by_role("button", name="right").click()
    expect(page.locator(".story")).to_contain_text("You waved.")


def test_friends_get_links_and_their_names_stay_text(site, page, new_page):
    name = "<img src=x> & {}"
    page.goto(site.url)
    page.select_option("[name=language]", "fi")
    page.get_by_label("Paikka 3").fill(name)
    page.select_option("[name=time_limit]", "300")
    page.get_by_role("button", name="Jaa").click()
    page.wait_for_selector(".links")
    page.reload()
    friend = new_page()
    friend.goto(page.get_by_label(name).input_value())
    page.get_by_role("link", name="Avaa").first.click()
    friend.click("[data-move=keep]")
    expect(page.locator(".story li").filter(has_text=f"{name} piti")).to_have_count(1)
    expect(page.locator(".plate").nth(1)).to_contain_text(name)
    expect(page.locator(".clock")).to_have_text(re.compile(r"\d+ s"))
    assert page.locator("img").count() == 0


def test_a_name_that_spells_a_card_is_not_drawn_as_one(site, page):
    page.goto(site.url)
    page.get_by_label("Seat 2").fill("KC")
    page.get_by_role("button", name="Deal").click()
    page.get_by_role("link", name="Open").first.click()
    expect(page.locator(".story")).to_contain_text("KC got")


def test_the_lobby_asks_for_the_house_rules_that_it_shows(site, page):
    page.goto(site.url)
    page.click("summary")
    sentences = page.locator(".sentences li")
    for entry in shedding.catalog("mukava"):
        if entry["parameters"]:
            page.check(f"[name=with][value={entry['name']}]")
            expect(sentences).to_have_text([entry["text"]])
            page.uncheck(f"[name=with][value={entry['name']}]")

    forbids = page.locator("li:has([value=forbid])")
    page.check("[value=forbid]")
    forbids.get_by_role("button", name="Add another").click()
    forbids.last.locator("[value=forbid]").check()
    forbids.last.locator("[name=on] [value='7']").uncheck()
    forbids.last.locator("[name=count]").fill("4")
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector(".felt")
    both = "forbid:rank=9,on=7", "forbid:rank=9,count=4"
    assert site.game(page).rules == shedding.rules("mukava", *both)


def crazy_eights():
    """Return a match in which seat 0 has a card that fits, and one that does not."""
    match = shedding.Match("crazy-eights", 2, seed=2)
    hand = match.game.view(0).hand
    fits = {match.game.is_legal(f"play {card}"): card for card in hand}
    return match, fits[True], fits[False]


def test_a_card_that_cannot_be_played_says_why(site, page):
    match, _, misfit = crazy_eights()
    site.sit(page, match, 0)
    lit = page.locator(".playable").evaluate_all("all => all.map(c => c.dataset.card)")
    assert set(lit) == {str(m.cards[0]) for m in match.game.legal_moves() if m.cards}
    page.click(f".mine [data-card='{misfit}']")
    reason = match.game.why_not(f"play {misfit}").message
    expect(page.get_by_role("alert")).to_have_text(reason)
    assert site.game(page).move_number == 0


def test_a_move_from_an_old_window_is_refused_with_its_reason(site, page, new_page):
    match, _, _ = crazy_eights()
    page.add_init_script("setTimeout = () => {}")  # This window never asks for news.
    site.sit(page, match, 0)
    other = new_page()
    other.goto(page.url)
    other.dblclick("[data-move=draw]", delay=200)
    wait_for_move(other, 1)
    page.click("[data-move=draw]")
    reason = site.game(page).why_not("draw", 0, 0).message
    expect(page.get_by_role("alert")).to_have_text(reason)
    assert site.game(page).move_number == 1


def test_the_keyboard_makes_a_move(site, page):
    match, _, _ = crazy_eights()
    site.sit(page, match, 0)
    page.keyboard.press("Tab")
    card = page.locator(".card:focus").get_attribute("data-card")
    for key, chosen in ("Space", 1), ("Escape", 0), ("Enter", 1):
        page.keyboard.press(key)
        expect(page.locator("[aria-pressed=true]")).to_have_count(chosen)
    page.keyboard.press("Enter")
    wait_for_move(page, 1)
    assert str(site.game(page).history[0][1]) == f"play {card}"
    expect(page.locator(".felt")).to_be_focused()


def test_a_played_card_flies_to_the_pile(site, new_page):
    match, card, _ = crazy_eights()
    page = new_page(reduced_motion="no-preference")
    site.sit(page, match, 0)
    expect(page.locator(".flights .card")).to_have_count(0)
    choose(page, card)
    with page.expect_console_message() as flight:
        page.evaluate(
            """new MutationObserver(([{ addedNodes: [card] }]) => card && console.log(
                card.dataset.card, ...card.getAnimations()[0].effect.getKeyframes().map(
                    (frame) => new DOMMatrix(frame.transform).f))
            ).observe(document.querySelector(".flights"), { childList: true })"""
        )
        page.click("[data-zone=pile]")
    name, start, end = flight.value.text.split()
    assert name == str(card)
    assert float(start) > float(end) + 100


def test_up_cards_lie_on_their_down_cards(site, page):
    site.sit(page, shedding.Match("china-hand", 2), 0)
    ups, downs = (page.locator(f".mine [data-zone={z}] .card") for z in ("up", "down"))
    assert ups.count() == 4
    for up, down in zip(ups.all(), downs.all(), strict=True):
        above, below = up.bounding_box(), down.bounding_box()
        assert all(0 < above[axis] - below[axis] < 20 for axis in "xy")

import html
import json
import re
import runpy
import socket
import subprocess
import sys
import time
import urllib.request
from urllib.error import HTTPError

import pytest
from support import GAMES, ROOT

from shedding import Match

BROWSER = "text/html,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"


class Server:
    """The example, as a real process on a port of this machine."""

    def __init__(self, folder):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def start(self):
        words = [sys.executable, ROOT / "examples/host.py", self.folder, str(self.port)]
        self.process = subprocess.Popen(words, stderr=subprocess.DEVNULL)
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.05)
        pytest.fail("The server did not start.")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def ask(self, path, data=None, **headers):
        if isinstance(data, dict):
            data, headers["Content-Type"] = (
                json.dumps(data).encode(),
                "application/json",
            )
        url = f"http://127.0.0.1:{self.port}{path}"
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            reply = opener.open(urllib.request.Request(url, data, headers))
        except HTTPError as error:
            reply = error
        with reply:
            body = reply.read().decode()
        is_json = reply.headers.get_content_type() == "application/json"
        return reply.status, json.loads(body) if is_json else body


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    server.start()
    yield server
    server.kill()


def test_a_whole_game_with_a_restart_in_the_middle(server):
    table = {"variant": "crazy eights", "with": ["reverse"], "players": 3}
    links = server.ask("/games", table)[1]
    while not (view := server.ask(links["watch"])[1]["view"])["result"]:
        link, number = links["seats"][view["turn"]], view["move_number"]
        mine = server.ask(link)[1]
        if number == 6:
            server.kill()
            server.start()
            assert server.ask(link)[1] == mine
        assert set(view["seats"][view["turn"]]["hand"]) <= {None}
        move = {"move": mine["view"]["legal_moves"][0], "move_number": number}
        assert server.ask(link, move)[0] == 200
        assert server.ask(link, move)[0] == 409
    (save,) = server.folder.glob("*.json")
    assert Match.load(save).game.result.to_dict() == view["result"]
    assert view["move_number"] > 6


def test_swaps_in_any_order_a_browser_and_mistakes(server):
    links = server.ask("/games", {"variant": "mukava", "players": 2})[1]
    first, second = links["seats"]
    assert server.ask(second, {"move": "keep", "move_number": 0})[0] == 200
    status, page = server.ask(first, b"move=keep&move_number=0", Accept=BROWSER)
    assert (status, "<svg" in page, "You kept" in page) == (200, True, True)
    stale = server.ask(first, {"move": "pickup", "move_number": 0})[1]
    assert stale["code"] == "stale-move"
    assert server.ask(first, {"move": 5})[0] == 400
    assert server.ask(links["watch"], {"move": "resign"})[0] == 403
    assert server.ask(first[:-4] + "xxxx")[0] == 404
    assert "mukava" in server.ask("/games", {"variant": "mukva"})[1]["message"]
    assert server.ask(first, {"move": "resign"})[1]["view"]["result"]["winner"] == 1
    assert server.ask(second, {"move": "deal"})[1]["match"]["totals"] == [0, 1]
    server.kill()
    server.start()
    assert server.ask(second, {"move": "deal"})[1]["code"] == "hand-not-over"


@pytest.fixture
def browser(tmp_path):
    """A client of the example, in this process, that asks for pages."""
    app = runpy.run_path(str(ROOT / "examples/host.py"))["create_app"](tmp_path)
    app.template_folder = ROOT / "examples/templates"
    client = app.test_client()
    client.environ_base["HTTP_ACCEPT"] = BROWSER
    return client


def values(page, name):
    found = re.findall(rf'name="{name}" value="(.*?)"', page.text)
    return [html.unescape(value) for value in found]


def seats(browser, **form):
    page = browser.post("/games", data=form)
    return re.findall(r'href="(.*?)"', page.text)[:-1]


def test_the_lobby_makes_a_table_with_a_house_rule(browser):
    lobby = browser.get("/?variant=big-two&language=fi")
    assert "pass-locks" in values(lobby, "with")
    assert "Passannut ei saa" in lobby.text
    form = {"with": "draw-two", "draw-two:rank": "skip", "draw-two:stack": "False"}
    links = seats(browser, variant="uno", names="A, <i>", language="fi", **form)
    page = browser.get(links[0]).text
    assert "Jokainen ohitus panee" in page
    assert ("&lt;i&gt;" in page, "<i>" in page) == (True, False)


@pytest.mark.parametrize("variant", GAMES)
def test_every_game_can_be_played_by_its_buttons(browser, variant):
    names = "A,B,C,D" if variant == "president" else "A,B,C"
    links, moves = seats(browser, variant=variant, names=names), 0
    for link in links * 4:
        page = browser.get(link)
        if buttons := [move for move in values(page, "move") if move != "resign"]:
            form = {"move": buttons[0], "move_number": values(page, "move_number")[0]}
            form["card"] = values(page, "card")[:2]
            assert browser.post(link, data=form).status_code == 303
            moves += 1
    assert moves >= 4


def test_a_double_click_shows_the_table(browser):
    first, _ = seats(browser, variant="crazy-eights", names="A,B")
    for _ in range(2):
        page = browser.post(first, data={"move": "draw", "move_number": 0})
    assert (page.status_code, "<svg" in page.text) == (409, True)
    assert 'role="alert"' in page.text

"""The example host, as programs use it. tests/browser has the tests of its pages."""

import importlib
import json
import secrets
import sqlite3
import subprocess
import sys
import time
import urllib.request

import pytest
from support import ROOT


@pytest.fixture
def host(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.setattr(secrets, "randbits", lambda bits: 1)  # The seed of every deal.
    return importlib.import_module("host")


@pytest.fixture
def client(host, tmp_path):
    return host.create_app(tmp_path / "tables").test_client()


@pytest.fixture
def wait(monkeypatch):
    """Stop the clock, and give a function that moves it on."""
    clock = [time.time()]
    monkeypatch.setattr(time, "time", lambda: clock[0])
    return lambda seconds: clock.insert(0, clock[0] + seconds)


def deal(client, variant="mukava", **asked):
    return client.post("/games", json={"variant": variant, **asked}).json


def move_number(client, link):
    return client.get(link).json["view"]["move_number"]


def test_a_killed_host_loses_no_move_and_prints_no_key(tmp_path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask_once(path, data):
        command = [sys.executable, ROOT / "examples/host.py", tmp_path, "0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as server:
            try:
                url = server.stdout.readline().split()[-1].rstrip("/") + path
                headers = {"Content-Type": "application/json"}
                request = urllib.request.Request(
                    url, json.dumps(data).encode(), headers
                )
                with opener.open(request) as reply:
                    return json.load(reply)
            finally:
                server.kill()
                assert server.communicate() == ("", "")

    first, second = ask_once("/games", {"variant": "mukava", "players": 2})["seats"]
    ask_once(first, {"move": "keep"})
    view = ask_once(second, {"move": "keep"})["view"]
    assert (view["move_number"], view["phase"]) == (2, "opening")


def test_two_workers_that_move_at_once_keep_both_moves(host, client, tmp_path):
    first, second = deal(client, players=2)["seats"]
    other_worker = host.Tables(tmp_path / "tables")

    def keep(session, seat):
        if session.match.game.move_number == 0:
            assert client.post(second, json={"move": "keep"}).status_code == 200
        session.move(seat, "keep", None)

    other_worker.change(*first.split("/")[-2:], keep)
    events = client.get(first).json["events"]
    assert [event["seat"] for event in events if event["id"] == "kept"] == [1, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes.")
def test_only_the_owner_can_read_the_keys(host, tmp_path):
    deal(host.create_app(tmp_path).test_client())
    assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [0o600]


def test_each_link_shows_only_its_own_hand(client):
    links = deal(client, players=2)
    for seat, link in [*enumerate(links["seats"]), (None, links["watch"])]:
        seats = client.get(link).json["view"]["seats"]
        assert [None not in s["hand"] for s in seats] == [seat == 0, seat == 1]
    assert client.get(links["seats"][0][:-1]).status_code == 404
    assert client.post(links["watch"], json={"move": "resign"}).status_code == 403


def test_a_refused_move_gives_its_reason_and_changes_nothing(client):
    link = deal(client, "crazy-eights", players=2)["seats"][0]
    draw = {"move": "draw", "move_number": 0}
    assert client.post(link, json=draw).status_code == 200
    before = client.get(link).json
    again = client.post(link, json=draw)
    assert (again.status_code, again.json["code"]) == (409, "stale-move")
    assert client.post(link, json={"move": "deal"}).json["code"] == "hand-not-over"
    for nonsense in {"move": 5}, {"move": "!"}, {}, []:
        assert client.post(link, json=nonsense).status_code == 400
    assert client.get(link).json == before


def test_a_move_that_cannot_be_stored_is_not_made(client, tmp_path):
    link = deal(client)["seats"][0]
    before = client.get(link).json
    database = sqlite3.connect(tmp_path / "tables/tables.sqlite")
    database.execute(
        "CREATE TRIGGER full BEFORE UPDATE ON tables"
        " BEGIN SELECT RAISE(ABORT, 'The disk is full.'); END"
    )
    database.close()
    assert client.post(link, json={"move": "keep"}).status_code == 500
    assert client.get(link).json == before


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"variant": "mukva"}, "mukava"),
        ({"with": "skip"}, "with must be a list"),
        ({"with": ["skip:rank=banana"]}, "rank"),
        ({"variant": "president", "with": ["up-sets"]}, "up-sets"),
        ({"names": ["A", "B", "C"], "players": 2}, "only 2 seats"),
        ({"names": ["A", "B" * 31]}, "at most 30"),
        ({"names": ["A", 5]}, "A name is text"),
        ({"names": ["A", "You"]}, "another name"),
        ({"bots": [None, "json:loads"]}, "random, greedy or search"),
        ({"language": "xx"}, "language"),
        ({"time_limit": "soon"}, "time_limit"),
        ({"pace": -1}, "pace"),
    ],
)
def test_a_table_that_cannot_be_dealt_names_the_cause(client, asked, reason):
    assert reason in deal(client, **asked)["message"]


def test_bots_get_no_link_and_move_at_their_pace(client, wait):
    link, *others = deal(client, bots=[None, "greedy", "random"], pace=2)["seats"]
    assert others == [None, None]
    numbers = []
    for seconds in 60, 1, 1, 1, 1, 60:
        wait(seconds)
        numbers.append(move_number(client, link))
    assert numbers == [0, 0, 1, 1, 2, 2]


def test_the_clock_starts_with_the_first_player_and_moves_for_the_late(client, wait):
    links = deal(client, players=3, time_limit=30)
    first, second, _ = links["seats"]
    assert client.get(links["watch"]).json["seconds_left"] is None
    wait(600)
    assert client.get(first).json["seconds_left"] == 30
    client.post(second, json={"move": "keep"})
    wait(29)
    assert move_number(client, first) == 1
    wait(1)
    seen = client.get(first).json
    assert (seen["view"]["move_number"], seen["seconds_left"]) == (3, 30)


def test_another_seats_answer_does_not_restart_the_clock(client, wait):
    first, second, _ = deal(client, players=3, time_limit=30)["seats"]
    client.get(first)
    wait(20)
    client.post(first, json={"move": "keep"})
    assert client.get(second).json["seconds_left"] == pytest.approx(10)


@pytest.mark.parametrize("number", ["0", -1, 7])
def test_a_resignation_with_a_wrong_move_number_changes_nothing(client, number):
    first, second = deal(client, players=2)["seats"]
    answer = client.post(first, json={"move": "resign", "move_number": number})
    assert answer.status_code == 400
    assert client.get(second).json["view"]["resigned"] == []


def test_a_new_hand_is_told_from_its_deal(client):
    first, second = deal(client, names=["Aino", "Eero"], hands=2)["seats"]
    client.post(first, json={"move": "resign"})
    client.post(second, json={"move": "deal"})
    seen = client.get(first + "?since=1&hand=1").json
    assert (seen["match"]["hand"], seen["match"]["totals"]) == (2, [0, 1])
    assert "Eero got" in seen["story"][0]


def test_links_keep_the_prefix(client):
    reply = client.post(
        "/games", json={"variant": "uno"}, base_url="http://localhost/a"
    )
    assert reply.json["watch"].startswith("/a/games/")

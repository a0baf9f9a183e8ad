"""A web host for any installed game. It has no rules code of its own.

    python examples/host.py FOLDER [PORT]

POST /games with {"variant": "mukava", "with": ["skip"], "players": 3} returns a secret
link for each seat, and one for spectators. A browser gets a page from such a link.
A program gets JSON, adds ?since=MOVE_NUMBER for the latest events, and POSTs
{"move": "play 7C", "move_number": 12} or {"move": "resign"} to it.
"""

import json
import secrets
import sys
import threading
import uuid
from pathlib import Path

from flask import Flask, abort, redirect, render_template_string, request, url_for

import shedding
from shedding.events import tell

PAGE = """<!doctype html>
<title>{{ view.rules.name }}</title>
{% if not view.result and view.seat not in view.waiting %}
<meta http-equiv="refresh" content="2">
{% endif %}
{{ view.svg() | safe }}
<form method="post">
  <input type="hidden" name="move_number" value="{{ view.move_number }}">
  {% for move in view.legal_moves() %}
  <button name="move" value="{{ move }}">{{ move }}</button>
  {% endfor %}
</form>
{% for line in story | reverse %}<p>{{ line }}</p>{% endfor %}
"""


class Tables:
    """The games, each kept on disk beside the keys of its seats."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.folder = folder
        self.games: dict[uuid.UUID, shedding.Game] = {}
        self.lock = threading.Lock()

    def open(self, game: shedding.Game) -> tuple[uuid.UUID, list[str]]:
        table, keys = uuid.uuid4(), [secrets.token_hex() for _ in range(game.players)]
        (self.folder / f"{table}.keys").write_text(json.dumps(keys))
        self.keep(table, game)
        return table, keys

    def keep(self, table: uuid.UUID, game: shedding.Game) -> None:
        game.save(self.folder / f"{table}.json")
        self.games[table] = game

    def find(self, table: uuid.UUID, key: str) -> tuple[shedding.Game, int | None]:
        """Return a game, and the seat that a key opens."""
        if not (self.folder / f"{table}.json").exists():
            abort(404)
        if table not in self.games:
            self.games[table] = shedding.Game.load(self.folder / f"{table}.json")
        if key == "watch":
            return self.games[table], None
        keys = json.loads((self.folder / f"{table}.keys").read_text())
        for seat, known in enumerate(keys):
            if secrets.compare_digest(known.encode(), key.encode()):
                return self.games[table], seat
        return abort(404)


def create_app(folder: Path) -> Flask:
    app, tables = Flask(__name__), Tables(folder)
    app.config["MAX_CONTENT_LENGTH"] = 10_000

    @app.post("/games")
    def deal():
        asked = request.json
        if not isinstance(asked, dict) or not isinstance(asked.get("with", []), list):
            abort(400)
        rules = shedding.rules(asked.get("variant"), *asked.get("with", []))
        game = shedding.Game(rules, asked.get("players"), max_moves=10_000)
        table, keys = tables.open(game)
        *seats, watch = (url_for("look", table=table, key=k) for k in [*keys, "watch"])
        return {"seats": seats, "watch": watch}, 201

    @app.get("/games/<uuid:table>/<key>")
    def look(table: uuid.UUID, key: str):
        with tables.lock:
            game, seat = tables.find(table, key)
            view = game.view(seat)
        since = request.args.get("since", type=int)
        events = view.events if since is None else view.events_since(since)
        accepts = request.accept_mimetypes
        if accepts["text/html"] > accepts["application/json"]:
            story = tell(events, {seat: "You"})
            return render_template_string(PAGE, view=view, story=story)
        return {"view": view.to_dict(), "events": [e.to_dict() for e in events]}

    @app.post("/games/<uuid:table>/<key>")
    def move(table: uuid.UUID, key: str):
        asked = request.json if request.is_json else request.form.to_dict()
        if not isinstance(asked, dict):
            abort(400)
        number = asked.get("move_number")
        if request.form:
            number = request.form.get("move_number", type=int)
        with tables.lock:
            game, seat = tables.find(table, key)
            if seat is None:
                abort(403)
            # Move a copy, so that a move which cannot be saved has not been made.
            game = game.copy()
            if asked.get("move") == "resign":
                game.resign(seat)
            else:
                # While seats answer in any order, one's answer outdates no other.
                in_turn = game.phase in ("opening", "play")
                game.play(asked.get("move"), seat, number if in_turn else None)
            tables.keep(table, game)
        return look(table, key) if request.is_json else redirect(request.path, 303)

    @app.errorhandler(shedding.SheddingError)
    def refuse(error: shedding.SheddingError):
        if isinstance(error, shedding.IllegalMoveError):
            return error.refusal.to_dict(), 409
        if isinstance(error, shedding.SaveError):
            # Its message may quote a secret, so it is for the log alone.
            app.logger.error("%s", error)
            return {"message": "The game could not be saved or loaded."}, 500
        return {"message": str(error)}, 400

    return app


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    create_app(Path(sys.argv[1])).run(port=int(sys.argv[2]) if sys.argv[2:] else 5000)

"""A web host for any installed game. It has no rules code of its own.

    python examples/host.py FOLDER [PORT]

A browser gets a lobby at /. A program POSTs to /games, as in {"variant": "mukava",
"with": ["skip"], "names": ["Aino", "Eero"], "language": "fi", "hands": 3}. Either gets
a secret link for each seat, and one for spectators. A program reads JSON from such a
link, adds ?since=MOVE_NUMBER for the latest events, and POSTs {"move": "play 7C",
"move_number": 12} to it. The move may also be "resign", or "deal" for the next hand.
"""

import json
import secrets
import sys
import threading
import uuid
from pathlib import Path
from typing import Any, NamedTuple

from flask import Flask, abort, redirect, render_template, request, url_for
from werkzeug.datastructures import MultiDict

import shedding
from shedding import Game, IllegalMoveError, Match, Message, Move, View
from shedding.events import TurnBegan, tell


class Party(NamedTuple):
    """What the host knows of a table, beside its match."""

    keys: list[str]
    names: list[str]
    language: str


class Tables:
    """The matches, each kept on disk beside its party."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.folder = folder
        self.matches: dict[uuid.UUID, Match] = {}
        self.lock = threading.Lock()

    def open(self, match: Match, party: Party) -> uuid.UUID:
        table = uuid.uuid4()
        (self.folder / f"{table}.party").write_text(json.dumps(party))
        self.keep(table, match)
        return table

    def keep(self, table: uuid.UUID, match: Match) -> None:
        match.save(self.folder / f"{table}.json")
        self.matches[table] = match

    def find(self, table: uuid.UUID, key: str) -> tuple[Match, Party, int | None]:
        """Return a copy of a match, its party, and the seat that a key opens."""
        if not (self.folder / f"{table}.json").exists():
            abort(404)
        if table not in self.matches:
            self.matches[table] = Match.load(self.folder / f"{table}.json")
        party = Party(*json.loads((self.folder / f"{table}.party").read_text()))
        for seat, known in [*enumerate(party.keys), (None, "watch")]:
            if secrets.compare_digest(known.encode(), key.encode()):
                return self.matches[table].copy(), party, seat
        return abort(404)


def from_lobby(form: MultiDict[str, str]) -> dict[str, Any]:
    """Read the lobby's form as the JSON that a program would send."""
    added = []
    for rule in form.getlist("with"):
        fields = [
            field for field in form if field.startswith(f"{rule}:") and form[field]
        ]
        values = [f"{f.partition(':')[2]}={form[f]}" for f in fields]
        added.append(f"{rule}:{','.join(values)}" if values else rule)
    names = [name.strip() for name in form["names"].split(",") if name.strip()]
    hands = form.get("hands", type=int)
    return form.to_dict() | {"with": added, "names": names, "hands": hands}


def menu(view: View) -> dict[str, list[Move]]:
    """Group the moves that need a button under the help for their kind."""
    kinds = view.rules.move_kinds(view.players)
    helps = {
        (kind.verb, kind.cards, bool(kind.choices)): kind.help
        for phase in (None, view.phase)
        for kind in kinds
        if kind.phase == phase
    }
    groups: dict[str, list[Move]] = {}
    for move in view.distinct_moves():
        about = helps[move.verb, bool(move.cards), move.choice is not None]
        moves = groups.setdefault(about, [])
        if not any(move in offer for offer in view.offers):
            moves.append(move)
    return groups


def play(game: Game, move: Any, seat: int, number: Any) -> None:
    """Make a move, or raise its refusal."""
    if game.phase not in ("opening", "play") and isinstance(number, int):
        # One seat's answer outdates no other's, for as long as the question lasts.
        since = game.view(seat).events_since(number)
        if all(e.phase == game.phase for e in since if isinstance(e, TurnBegan)):
            number = None
    if refusal := game.why_not(move, seat, number):
        raise IllegalMoveError(refusal)
    game.play(move, seat)


def create_app(folder: Path) -> Flask:
    app, tables = Flask(__name__), Tables(folder)
    app.config["MAX_CONTENT_LENGTH"] = 10_000
    app.jinja_env.globals.update(
        shedding=shedding, Message=Message, menu=menu, tell=tell
    )

    def in_browser() -> bool:
        accepts = request.accept_mimetypes
        return accepts["text/html"] > accepts["application/json"]

    @app.get("/")
    def lobby():
        rules = shedding.rules(request.args.get("variant", "mukava"))
        language = request.args.get("language", "en")
        return render_template("lobby.html", rules=rules, language=language)

    @app.post("/games")
    def start():
        asked = request.json if request.is_json else from_lobby(request.form)
        if not isinstance(asked, dict):
            abort(400)
        added, names = asked.get("with", []), asked.get("names", [])
        language = asked.get("language", "en")
        if not isinstance(added, list) or not isinstance(names, list):
            abort(400)
        shedding.say("", language=language)  # Refuses one that is not installed.
        rules = shedding.rules(asked.get("variant"), *added)
        if problems := rules.problems():
            raise shedding.RulesError(" ".join(problems))
        players = asked.get("players", len(names) or None)
        match = Match(rules, players, hands=asked.get("hands"), max_moves=10_000)
        keys = [secrets.token_hex() for _ in range(match.players)]
        table = tables.open(match, Party(keys, names, language))
        *seats, watch = (url_for("look", table=table, key=k) for k in [*keys, "watch"])
        links = {"seats": seats, "watch": watch}
        if in_browser():
            return render_template(
                "links.html", **links, names=names, language=language
            )
        return links, 201

    @app.get("/games/<uuid:table>/<key>")
    def look(table: uuid.UUID, key: str, refusal: shedding.Refusal | None = None):
        with tables.lock:
            match, party, seat = tables.find(table, key)
        view = match.game.view(seat)
        names = dict(enumerate(party.names)) | {seat: "You"}
        words = {"names": names, "language": party.language}
        if in_browser():
            shown = {"match": match, "view": view, "refusal": refusal}
            return render_template("table.html", **shown, **words)
        if refusal:
            return refusal.to_dict(**words)
        return {
            "view": view.to_dict(**words),
            "events": view.event_dicts(request.args.get("since", type=int), **words),
            "match": {"totals": match.totals, "winners": match.winners},
        }

    @app.post("/games/<uuid:table>/<key>")
    def move(table: uuid.UUID, key: str):
        if not request.is_json:
            text = " ".join([request.form["move"], *request.form.getlist("card")])
            number = request.form.get("move_number", type=int)
        elif isinstance(request.json, dict):
            text, number = request.json.get("move"), request.json.get("move_number")
        else:
            abort(400)
        try:
            with tables.lock:
                # This is a copy, so a move which cannot be saved has not been made.
                match, _, seat = tables.find(table, key)
                if seat is None:
                    abort(403)
                if text == "deal":
                    match.deal()
                elif text == "resign":
                    match.game.resign(seat)
                else:
                    play(match.game, text, seat, number)
                tables.keep(table, match)
        except IllegalMoveError as error:
            return look(table, key, error.refusal), 409
        return redirect(request.path, 303) if in_browser() else look(table, key)

    @app.errorhandler(shedding.SheddingError)
    def refuse(error: shedding.SheddingError):
        message, status = str(error), 400
        if isinstance(error, shedding.SaveError):
            # Its message may quote a secret, so it is for the log alone.
            app.logger.error("%s", error)
            message, status = "The game could not be saved or loaded.", 500
        if in_browser():
            return render_template("page.html", problem=message, language="en"), status
        return {"message": message}, status

    return app


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    create_app(Path(sys.argv[1])).run(port=int(sys.argv[2]) if sys.argv[2:] else 5000)

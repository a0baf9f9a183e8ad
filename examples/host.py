"""A web host for any installed game. Open the address that it prints in a browser."""

import argparse
import contextlib
import json
import logging
import secrets
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Flask, abort, render_template, request, url_for
from session import Session, lobby
from werkzeug.exceptions import HTTPException
from werkzeug.serving import make_server

import shedding


class Tables:
    """The sessions and their seats' keys, in a database that workers can share."""

    def __init__(self, folder: Path) -> None:
        # The database holds every key and every hidden card, so only we may read it.
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.path = folder / "tables.sqlite"
        self.path.touch(mode=0o600)
        self.path.chmod(0o600)
        self.run("CREATE TABLE IF NOT EXISTS tables (id PRIMARY KEY, keys, session)")

    def run(self, sql: str, *values: str) -> list[Any]:
        """Run one statement, commit it, and return its rows."""
        with contextlib.closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            return db.execute(sql, values).fetchall()

    def add(self, session: Session) -> tuple[str, list[str | None]]:
        """Store a new session. Return its id, and a key for each person's seat."""
        table = secrets.token_hex(16)
        keys = [None if bot else secrets.token_hex(16) for bot in session.bots]
        row = table, json.dumps(keys), session.to_json()
        self.run("INSERT INTO tables VALUES (?, ?, ?)", *row)
        return table, keys

    def find(self, table: str, key: str) -> tuple[str, int | None]:
        """Return a stored session, and the seat that a key opens."""
        rows = self.run("SELECT keys, session FROM tables WHERE id = ?", table)
        for keys, stored in rows:
            for seat, known in [*enumerate(json.loads(keys)), (None, "watch")]:
                if known and secrets.compare_digest(known.encode(), key.encode()):
                    return stored, seat
        return abort(404, "There is no such table or seat. Is the link whole?")

    def read(self, table: str, key: str) -> tuple[Session, int | None]:
        stored, seat = self.find(table, key)
        return Session.from_json(stored), seat

    def change(
        self, table: str, key: str, act: Callable[[Session, int | None], None]
    ) -> tuple[Session, int | None]:
        """Act on a session and store it. If another worker was first, start again."""
        sql = "UPDATE tables SET session = ? WHERE id = ? AND session = ? RETURNING id"
        while True:
            stored, seat = self.find(table, key)
            session = Session.from_json(stored)
            act(session, seat)
            changed = session.to_json()
            if changed == stored or self.run(sql, changed, table, stored):
                return session, seat


def posted() -> dict[str, Any]:
    if not isinstance(request.json, dict):
        abort(400, "Send a JSON object.")
    return request.json


def create_app(folder: str | Path = "tables") -> Flask:
    app = Flask(__name__, static_folder="front_end", template_folder="front_end")
    app.config["MAX_CONTENT_LENGTH"] = 10_000
    tables = Tables(Path(folder))

    @app.get("/")
    def lobby_page():
        return render_template("host.html", root=".")

    @app.get("/lobby")
    def offer():
        variant = request.args.get("variant", "mukava")
        language = request.args.get("language", "en")
        return lobby(variant, request.args.getlist("with"), language)

    @app.post("/games")
    def start():
        table, keys = tables.add(Session.start(posted()))
        seats = [key and url_for("look", table=table, key=key) for key in keys]
        return {"seats": seats, "watch": url_for("look", table=table, key="watch")}, 201

    @app.get("/games/<table>/<key>")
    def look(table: str, key: str):
        accepts = request.accept_mimetypes
        if accepts["text/html"] > accepts["application/json"]:
            return render_template("host.html", root="../..")
        session, seat = tables.change(table, key, Session.advance)
        since, hand = (request.args.get(name, type=int) for name in ("since", "hand"))
        return session.look(seat, since, hand)

    @app.get("/games/<table>/<key>/setup")
    def setup(table: str, key: str):
        session, _ = tables.read(table, key)
        return session.setup()

    @app.get("/games/<table>/<key>/selection")
    def select(table: str, key: str):
        session, seat = tables.read(table, key)
        return session.select(seat, request.args.getlist("card"))

    @app.post("/games/<table>/<key>")
    def move(table: str, key: str):
        text, number = posted().get("move"), posted().get("move_number")
        session, seat = tables.read(table, key)
        if seat is None:
            abort(403, "A spectator cannot move.")
        try:
            session, _ = tables.change(
                table, key, lambda session, seat: session.move(seat, text, number)
            )
        except shedding.IllegalMoveError as error:
            return error.refusal.to_dict(**session.words(seat)), 409
        return session.look(seat, None if text == "deal" else number)

    @app.errorhandler(shedding.SheddingError)
    def refuse(error: shedding.SheddingError):
        return {"message": str(error)}, 400

    @app.errorhandler(shedding.SaveError)
    @app.errorhandler(sqlite3.Error)
    def fail(error: Exception):
        # The message may quote a secret, so it is for the log alone.
        app.logger.error("%s", error)
        return {"message": "The game could not be saved or loaded."}, 500

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException):
        return {"message": error.description}, error.code

    @app.after_request
    def keep_links_secret(response):
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default="tables", help="for the database")
    parser.add_argument("port", nargs="?", default=5000, type=int)
    parser.add_argument("--bind", default="127.0.0.1", help="the address to listen on")
    options = parser.parse_args()
    # A log of requests would show the keys, which are part of the links.
    logging.getLogger("werkzeug").setLevel(logging.WARNING)
    app = create_app(options.folder)
    server = make_server(options.bind, options.port, app, threaded=True)
    print(f"The lobby is at http://{options.bind}:{server.port}/", flush=True)
    server.serve_forever()

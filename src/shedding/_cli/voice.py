"""The language and the players' names that a command was given."""

from argparse import Namespace
from collections.abc import Iterable
from typing import Self

import attrs

import shedding
from shedding import Message, SheddingError, View
from shedding._words import printable
from shedding.events import Event, tell


@attrs.frozen
class Voice:
    """Words things for the people at one table."""

    language: str = "en"
    #: A name for each seat, as far as they were given.
    names: tuple[str, ...] = ()
    #: The seat that is spoken to, if any.
    you: int | None = None

    @classmethod
    def of(cls, arguments: Namespace, you: int | None = None) -> Self:
        """Read ``--language`` and ``--names``."""
        given = getattr(arguments, "names", "")
        names = tuple(name.strip() for name in given.split(",")) if given else ()
        voice = cls(getattr(arguments, "language", "en").lower(), names, you)
        voice.say("")  # Refuses a language that is not installed.
        return voice

    def check(self, players: int) -> None:
        """Refuse names that the table has no seats for."""
        if len(self.names) > players:
            raise SheddingError(
                f"--names has {len(self.names)} names, for {players} seats."
            )

    @property
    def _called(self) -> dict[int, str]:
        named = {seat: name for seat, name in enumerate(self.names) if name}
        return named if self.you is None else named | {self.you: "You"}

    def say(self, text: str) -> str:
        """Word a message or plain text, on one line."""
        return printable(shedding.say(text, names=self._called, language=self.language))

    def sentence(self, text: str) -> str:
        """Word a message, and begin it with a capital."""
        return self.say(Message("sentence", "{text:capital}", text=text))

    def word(self, name: object) -> str:
        """Translate a name that comes from data, such as that of a zone."""
        return self.say(Message("word", "{name:word}", name=name))

    def typed(self, name: str) -> list[str]:
        """List what a player may type for an English word, the usual spelling first."""
        key = f"typed {name}"
        found = self.word(key)
        return [self.word(name), name] if found == key else [*found.split(", "), name]

    def story(self, events: Iterable[Event]) -> list[str]:
        """Tell events, one line a move."""
        return tell(events, self._called, language=self.language)

    def table(self, view: View) -> str:
        """Write a view as plain text."""
        return view.text(names=self._called, language=self.language)

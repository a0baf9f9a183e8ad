"""Finding and reading the gettext catalogues that packages bring."""

import contextlib
import functools
import importlib.util
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import attrs

from shedding._entry_points import entries_in
from shedding._model.base_error import SheddingError
from shedding._words import unknown

if TYPE_CHECKING:
    from gettext import GNUTranslations

#: Where a package keeps a language's compiled catalogue.
COMPILED = "locale/{language}/LC_MESSAGES/shedding.mo"
#: The context of names that come from data, such as those of zones and suits.
WORD = "word"


@attrs.frozen
class Catalogue:
    """All the translations into one language. Of two for one text, the first counts."""

    parts: tuple["GNUTranslations", ...] = ()
    #: Which of a word's forms goes with a number.
    plural: Callable[[int], int] = lambda count: int(count != 1)

    def find(self, english: str, context: str | None = None) -> str | None:
        """Return the translation of a text, if there is one."""
        key = f"{context}\x04{english}" if context else english
        for part in self.parts if english else ():
            # gettext hands back the very object that it has no translation for.
            if (found := part.gettext(key)) is not key:
                return found
        return None


ENGLISH = Catalogue()


def languages() -> tuple[str, ...]:
    """List the codes that ``language=`` takes: English, and all that are installed.

    >>> shedding.languages()
    ('en', 'fi')
    """
    return "en", *sorted({path.parents[1].name for path in _files()} - {"en"})


def catalogue(language: str) -> Catalogue:
    """Return a language's catalogue, or raise SheddingError."""
    if isinstance(language, str) and language == "en":
        return ENGLISH
    if not isinstance(language, str) or language not in languages():
        raise SheddingError(unknown("language", language, languages()))
    return _loaded(language)


@functools.cache
def _loaded(language: str) -> Catalogue:
    # English, which most programs keep to, needs neither of these.
    import gettext
    import struct

    parts = []
    for path in _files():
        if path.parents[1].name == language:
            # A damaged catalogue loses only its own words.
            damaged = OSError, ValueError, LookupError, struct.error
            with contextlib.suppress(*damaged), path.open("rb") as file:
                parts.append(gettext.GNUTranslations(file))
    return Catalogue(
        tuple(parts), getattr(parts and parts[0], "plural", ENGLISH.plural)
    )


@functools.cache
def _files() -> tuple[Path, ...]:
    pattern = COMPILED.format(language="*")
    return tuple(path for folder in _folders() for path in folder.glob(pattern))


def _folders() -> Iterator[Path]:
    entries = entries_in("shedding.locales")
    # By name the core comes first, so that no plugin changes its words.
    for entry in sorted(entries, key=lambda e: (e.value != "shedding", e.value)):
        with contextlib.suppress(ImportError, ValueError):
            if spec := importlib.util.find_spec(entry.value):
                yield from map(Path, spec.submodule_search_locations or ())

"""Finding bots by name."""

import importlib
import os
import re
import sys
from typing import cast

from shedding import SheddingError
from shedding._words import printable, quote, slug, unknown
from shedding.bots._base import Bot, Random
from shedding.bots._greedy import Greedy
from shedding.bots._search import Search

_BY_NAME = {"random": Random, "greedy": Greedy, "search": Search}
_FORMS = *_BY_NAME, "search:budget=N", "search:seconds=S", "module:name"


def named(name: str, seed: int | None = None) -> Bot:
    """Make a bot from its name.

    The built-in ones are ``random``, ``greedy``, ``search``, ``search:budget=N`` and
    ``search:seconds=S``. ``module:name`` is a bot of your own, or a class that makes
    one with no arguments. The module is imported, from the current folder if it is not
    installed, so do not pass on a name that a stranger has given you.

    :raises SheddingError: if there is no such bot.

    >>> bots.named("search:budget=50", seed=3)
    Search(seed=3, budget=50)
    """
    name = name if isinstance(name, str) else quote(name)
    text = slug(name)
    if found := re.fullmatch(r"search:-?budget-?=-?([0-9]{1,9})", text):
        return Search(seed, budget=int(found[1]))
    if found := re.fullmatch(r"search:-?seconds-?=-?([0-9]{0,9}\.?[0-9]{1,9})", text):
        return Search(seed, seconds=float(found[1]))
    if text in _BY_NAME:
        return _BY_NAME[text](seed)
    found = re.fullmatch(r"(\w+(?:\.\w+)*):(\w+)", name.strip())
    if not found or text.startswith("search:"):
        raise SheddingError(unknown("bot", name, _FORMS))
    bot = _imported(found[1], found[2])
    if seed is not None and hasattr(bot, "seeded"):
        return cast(Bot, bot.seeded(seed))
    return bot


def _imported(module: str, name: str) -> Bot:
    # An installed command does not look in the current folder, as "python -m" does.
    # The folder stays on the path, where worker processes find it too.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found = getattr(importlib.import_module(module), name)
        bot = found() if isinstance(found, type) else found
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
        message = f"Cannot load the bot {module}:{name}. {problem}"
        raise SheddingError(printable(message)) from error
    if not callable(bot):
        raise SheddingError(
            f"{module}:{name} is {quote(bot)}, not a function of a view."
        )
    return cast(Bot, bot)


def seated(bot: object) -> Bot:
    """Return a bot, given as itself or by name."""
    if isinstance(bot, str):
        return named(bot)
    if not callable(bot) or isinstance(bot, type):
        raise SheddingError(
            f"{quote(bot)} is not a bot. Give a name, an instance such as Greedy(), "
            "or a function of a view."
        )
    return bot

"""Finding, before a game, the rules that cannot work in a ruleset."""

from collections.abc import Iterator, Sequence
from typing import Any

from shedding._model.cards import Card, Cards, Rank, Suit
from shedding._model.errors import RulesError
from shedding._model.messages import Message
from shedding._plugins.rule import Field, Rule, at_default, parameter_fields, parameters
from shedding._plugins.setup import Setup
from shedding._plugins.variant import displaces
from shedding._plugins.vetting import hooks_of
from shedding._words import printable, quote, series


class Problem(Message):
    """A sentence on what is wrong with a ruleset, from :meth:`Ruleset.problems`."""

    #: Whether a new game refuses the ruleset. If not, it is only a warning.
    fatal: bool = True


def problems_of(ruleset: Any) -> tuple[Problem, ...]:
    """Find the problems of a :class:`Ruleset`, in the order of its rules."""
    found = [_problems_of_rule(rule, ruleset) for rule in ruleset.rules]
    return tuple(problem for problems in found for problem in problems)


def _problems_of_rule(rule: Rule, ruleset: Any) -> list[Problem]:
    own_rules = ruleset.variant.rules
    try:
        needs = list(unmet_needs(rule, ruleset.rules))
        # A variant's author may meet a need with a rule that does not say so. What the
        # plain variant lacks too is therefore told, but the game is not refused.
        for problem in needs:
            own = (other for other in own_rules if other.name == rule.name)
            problem.fatal = all(problem not in unmet_needs(r, own_rules) for r in own)

        # Stop at the first kind of fatal problem, as later ones often follow from it.
        if any(problem.fatal for problem in needs):
            return needs
        return needs + (
            list(_missing_cards(rule, ruleset._default_setup.deck))
            or list(_own_problem(rule, ruleset))
            or list(_nothing_new(rule, ruleset.rules, own_rules))
        )
    except Exception as error:  # A plugin's own code may raise anything.
        template = "The rule {rule} could not be checked: {error}"
        reason = printable(f"{type(error).__name__}: {error}")
        return [Problem("faulty-rule", template, rule=rule.name, error=reason)]


def unmet_needs(rule: Rule, rules: Sequence[Rule]) -> Iterator[Problem]:
    """Find the features that a rule needs, and none of some rules provides."""
    # A game with no main rule has not said what it provides.
    if not rule.needs or not any(other.main for other in rules):
        return
    for need in rule.needs:
        alternatives = [need] if isinstance(need, str) else need
        if not any(_is_provided(feature, rules) for feature in alternatives):
            yield Problem(
                "unmet-need",
                "The rule {rule} needs {features:or}, which this game does not have.",
                rule=rule.name,
                features=[Message("feature", text) for text in alternatives],
            )


def _is_provided(feature: str, rules: Sequence[Rule]) -> bool:
    return any(feature in rule.provides for rule in rules)


def _missing_cards(rule: Rule, deck: Cards) -> Iterator[Problem]:
    """Find the ranks, suits and cards that a rule's parameters name in vain."""
    # A rule that makes the deck, or puts it in order, may name more than it holds.
    if hooks_of(rule) & {"deck_cards", "card_order"}:
        return
    for key, field in parameter_fields(type(rule)).items():
        # As its author wrote it, a rule that needs nothing suits every game.
        if not rule.needs and at_default(rule, field):
            continue
        for value in _values_of(rule, field):
            if _deck_lacks(deck, value, field):
                yield Problem(
                    "not-in-deck",
                    "The rule {rule} has {parameter}={value}, "
                    "but the deck has no such card.",
                    rule=rule.name,
                    parameter=key,
                    value=str(value),
                )


def check_ranks(rules: Sequence[Rule], setup: Setup) -> None:
    """Refuse a word that is given as a rank, and is none in this game."""
    for rule in rules:
        for key, field in parameter_fields(type(rule)).items():
            if field.metadata.get("type") != "ranks":
                continue
            for rank in _values_of(rule, field):
                if rank not in setup.ranking.order:
                    raise RulesError(
                        f"Cannot set up the rule {rule.name}: {quote(rank)} is not a "
                        f"rank. For {key}, use {series(ranks_in_deck(setup), 'or')}."
                    )


def ranks_in_deck(setup: Setup) -> list[str]:
    """List the ranks that the deck has, from the lowest up."""
    ranks = {card.rank for card in setup.deck}
    return [str(rank) for rank in setup.ranking.order if rank in ranks]


def _values_of(rule: Rule, field: Field) -> list[object]:
    """List a parameter's values, without ``None`` and the words in its metadata."""
    value = getattr(rule, field.name)
    values = value if isinstance(value, tuple | frozenset) else [value]
    words = field.metadata.get("words", ())
    return [value for value in values if value is not None and value not in words]


def _deck_lacks(deck: Cards, value: object, field: Field) -> bool:
    # The ranks and suits of a game's own cards are text, so the field must tell.
    if isinstance(value, Rank) or field.metadata.get("type") == "ranks":
        return not any(card.rank == value for card in deck)
    if isinstance(value, Suit) or field.metadata.get("type") == "suits":
        return not any(card.suit == value for card in deck)
    return isinstance(value, Card) and value not in deck


def _own_problem(rule: Rule, ruleset: Any) -> Iterator[Problem]:
    if reason := rule.problem_in(ruleset):
        template = "The rule {rule} does not work in this game. {reason:capital}"
        yield Problem("rule-problem", template, rule=str(rule), reason=reason)


def _nothing_new(
    rule: Rule, rules: Sequence[Rule], own_rules: Sequence[Rule]
) -> Iterator[Problem]:
    """Find a house rule that only provides what the game has without it."""
    if not rule.provides or rule.name in [own.name for own in own_rules]:
        return
    if parameters(rule) or any(displaces(rule, own) for own in own_rules):
        return
    kept = [own for own in own_rules if own in rules]
    if all(_is_provided(feature, kept) for feature in rule.provides):
        template = "The rule {rule} has no effect in this game."
        problem = Problem("no-effect", template, rule=rule.name)
        problem.fatal = False
        yield problem

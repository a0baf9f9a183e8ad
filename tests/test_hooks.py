import inspect

import pytest

import shedding
from shedding import Rule, hooks


def built_in_rules():
    for plugin in shedding.plugins():
        if plugin.package == "shedding-games":
            value = plugin.value
            yield from [value] if isinstance(value, Rule) else value.rules


def test_every_spec_is_listed():
    specs = {
        name for name, value in vars(hooks).items() if hasattr(value, "shedding_spec")
    }
    assert specs == set(hooks.__all__)


@pytest.mark.parametrize("name", hooks.__all__)
def test_a_hook_has_an_example_and_a_built_in_user(name):
    doc = inspect.getdoc(getattr(hooks, name))
    assert f"def {name}(self" in doc
    assert ">>>" in doc
    assert any(hasattr(rule, name) for rule in built_in_rules())

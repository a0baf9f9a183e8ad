"""The pluggy markers of this project."""

import pluggy

PROJECT = "shedding"

#: Marks a method of a rule as its answer to the hook of the same name.
hookimpl = pluggy.HookimplMarker(PROJECT)

hookspec = pluggy.HookspecMarker(PROJECT)

"""Which handler each button and form leads to, gathered from the modules that the bot and each game name."""

import pkgutil
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib import import_module
from types import FunctionType, ModuleType

from timaeus_cogs.ui.widgets.buttons import Button, Handler, controls_of
from timaeus_cogs.ui.widgets.forms import Form


class GameError(Exception):
    """The installed games cannot be used as they are. The message tells the host why."""


@dataclass
class Owners:
    """A record of who has taken each name that must be unique."""

    _by_name: dict[tuple[str, str], str] = field(default_factory=dict)

    def take(self, what: str, name: str, owner: str) -> None:
        if (first := self._by_name.get((what, name))) is not None:
            raise GameError(f'Both {first} and {owner} have the {what} "{name}". One of them must use another.')
        self._by_name[what, name] = owner


@dataclass
class Routes:
    buttons: dict[str, Handler] = field(default_factory=dict)
    """The handlers, by the button's action."""
    forms: dict[str, Form] = field(default_factory=dict)
    _owners: Owners = field(default_factory=Owners)

    def add_button(self, button: Button, handler: Handler, owner: str) -> None:
        self._owners.take("button", button.action, owner)
        self.buttons[button.action] = handler

    def gather(self, places: Iterable[ModuleType], owner: str) -> None:
        """Add every function in these modules that is marked with `Button.pressed` or `Form.submitted`."""
        for module in modules_in(places):
            for handler in _functions_of(module):
                for control in controls_of(handler):
                    if isinstance(control, Button):
                        self.add_button(control, handler, f"{owner} ({module.__name__})")
                    elif isinstance(control, Form):
                        self._owners.take("form", control.key, f"{owner} ({module.__name__})")
                        self.forms[control.key] = control


def modules_in(places: Iterable[ModuleType]) -> list[ModuleType]:
    """Return each module once. A package stands for itself and every module under it."""
    found = []
    for place in places:
        inside = pkgutil.walk_packages(getattr(place, "__path__", []), f"{place.__name__}.")
        found += [place, *(import_module(each.name) for each in inside if not each.name.endswith("__"))]
    return list(dict.fromkeys(found))


def _functions_of(module: ModuleType) -> list[FunctionType]:
    """Return the functions that a module defines, without those that it has imported."""
    found = (each for each in vars(module).values() if isinstance(each, FunctionType))
    return [each for each in dict.fromkeys(found) if each.__module__ == module.__name__]

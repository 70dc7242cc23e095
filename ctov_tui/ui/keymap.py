"""The one list of keys. It feeds the footer, the command list, the help and `config.toml`."""

import re
from collections.abc import Container, Mapping
from string import ascii_uppercase

from attrs import frozen

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.prompts import OPTION_KEYS


@frozen
class Shortcut:
    key: str
    short: str
    label: str
    actions: tuple[str, ...] = ()
    """The first of these that the seat is offered is what the key does."""
    needs: str = "It is the Commander's"

    @property
    def refusal(self) -> str:
        return f"{self.short}: not now. {self.needs}."


def _on_the_map(key: str, short: str, label: str) -> Shortcut:
    # No seat is offered this action: the map takes its own keys, and everywhere else refuses them.
    return Shortcut(key, short, label, ("map",), "It is for the theater's map")


_IN_A_CAMPAIGN = "It is for The Cost of Victory"
MAP_BINDINGS = {
    "battle": _on_the_map("j", "Battle", "Jump to the theater's next battle"),
    "supply": _on_the_map("S", "Supply", "Show or hide the theater's supply"),
    "legend": _on_the_map("L", "Legend", "The map's legend, keys and units"),
    "zoom-in": _on_the_map("+", "Zoom in", "Show the map close up"),
    "zoom-out": _on_the_map("-", "Zoom out", "Show more of the map"),
}
BINDINGS = {
    "check": Shortcut(
        "c",
        "Check",
        "Call for a check, or ask for one",
        ("check",),
        "It takes a Soldier, and a Commander",
    ),
    "fight": Shortcut(
        "f",
        "Fight",
        "Start a fight, or add enemies",
        ("fight",),
        "It is the Commander's, once the team has set out",
    ),
    "narrate": Shortcut(
        "n",
        "Narrate",
        "Narrate, or speak in character",
        ("narrate", "speak"),
        "It takes a Soldier of your own",
    ),
    "talk": Shortcut(
        "y",
        "Say",
        "Talk or whisper, at a shared table",
        ("table-talk",),
        "It is for a table with others at it",
    ),
    "gear": Shortcut("g", "Gear", "Heal, reload, hand over, give Morale"),
    "edit": Shortcut("e", "Edit", "Edit any number"),
    "dice": Shortcut("d", "Dice", "Real dice, or the program's", ("table-dice",)),
    "lab": Shortcut("z", "Lab", "Simulate a planned fight or mission", ("table-lab",)),
    "idea": Shortcut("i", "Idea", "A name, a villager or some trouble", ("table-idea",)),
    "theater": Shortcut(
        "v",
        "Theater",
        "The campaign's war, on its map",
        ("table-theater", "table-theater-new"),
        "It is the Commander's, between missions",
    ),
    "note": Shortcut("k", "Note", "Take a playtest note", ("table-note",)),
    "undo": Shortcut("u", "Undo", "Undo", ("table-undo",), "You have nothing to undo"),
    "redo": Shortcut("U", "Redo", "Redo", ("table-redo",), "You have undone nothing"),
    "roll": Shortcut("#", "Roll", "Roll any dice", ("table-roll",), _IN_A_CAMPAIGN),
    "journal": Shortcut("J", "Journal", "The campaign journal", ("table-journal",), _IN_A_CAMPAIGN),
    "find": Shortcut("ctrl+f", "Find", "Search the whole log and journal", ("table-find",)),
    "hub": Shortcut("h", "Hub", "Mission Hub"),
    "team": Shortcut("t", "Team", "Soldiers' sheets"),
    "log": Shortcut("l", "Log", "Read the log"),
    "commands": Shortcut(":", "More", "Every command"),
    "search": Shortcut("/", "Search", "Search the rules and the setting"),
    "rules": Shortcut("?", "Rules", "The rule in play"),
    "pause": Shortcut("!", "Pause", "Safety pause"),
    "quit": Shortcut("q", "Quit", "Quit; everything is saved"),
    **MAP_BINDINGS,
}
GROUPS = {"gear": "Team", "edit": "Edit"}
"""Keys that list one group of actions."""
PAGES = ("hub", "team", "log")
"""Keys that open something to read."""
WHILE_TYPING = {"f1": "rules", "ctrl+p": "pause", "ctrl+c": "quit", "ctrl+q": "quit"}
"""These work everywhere, a text field included."""

_RESERVED = {
    **dict.fromkeys(OPTION_KEYS, "answers prompts"),
    **dict.fromkeys("0123456789.", "picks numbered options and types dice"),
    **{key: f'is always "{id}"' for key, id in WHILE_TYPING.items()},
    "ctrl+l": "repaints",
    "ctrl+z": "suspends",
    **{f"ctrl+{letter}": "is Backspace, Tab or Enter to a terminal" for letter in "hijm"},
}


class Keymap:
    def __init__(self, changes: Mapping[str, str] | None = None) -> None:
        """Raises `Problems`, naming each clash."""
        wanted = {id: _spelled(key) for id, key in (changes or {}).items() if id in BINDINGS}
        self.keys = {id: wanted.get(id, binding.key) for id, binding in BINDINGS.items()}
        for id in (*MAP_BINDINGS, "redo", "roll", "journal", "find"):
            # A config may have been written when these keys were free, so they give way to it.
            if id not in wanted and self.keys[id] in wanted.values():
                self.keys[id] = next(k for k in ascii_uppercase if k not in self.keys.values())
        self.commands = {key: id for id, key in self.keys.items()}
        if problems := [Problem(f"keys.{id}", why) for id in wanted if (why := self._fault(id))]:
            raise Problems(problems)

    def _fault(self, id: str) -> str:
        key = self.keys[id]
        if not re.fullmatch(r"\S|ctrl\+[a-z]|f([1-9]|1[0-2])", key) or not key.isprintable():
            return (
                f'"{key}" is not a key. Use one character, "ctrl+" and a letter, or "f2" to "f12".'
            )
        if key in _RESERVED and WHILE_TYPING.get(key) != id:
            return f'"{key}" clashes: it {_RESERVED[key]}. Choose another key.'
        rivals = [other for other, taken in self.keys.items() if taken == key and other != id]
        return (
            f'"{key}" clashes with "{rivals[0]}". Give one of them another key.' if rivals else ""
        )

    def changed(self) -> dict[str, str]:
        """The keys that are not the usual ones, by id."""
        return {id: key for id, key in self.keys.items() if key != BINDINGS[id].key}

    def shown(self, id: str) -> str:
        key = self.keys[id]
        return key if len(key) == 1 else key.upper().replace("CTRL+", "^")

    def hints(self, *ids: str) -> list[tuple[str, str]]:
        return [(self.shown(id), BINDINGS[id].short) for id in ids]

    def notice_after(self, action: str, notice: str) -> str:
        """An undo's notice teaches the key that reverses it."""
        undoes = action in ("table-undo", "table-rewind")
        return f"{notice} {self.shown('redo')} redoes it." if undoes else notice

    def by_action(self, offered: Container[str]) -> dict[str, str]:
        """The keys of those actions that have one now."""
        return {action: self.shown(id) for id in BINDINGS if (action := action_of(id, offered))}


def action_of(id: str, offered: Container[str]) -> str:
    return next((action for action in BINDINGS[id].actions if action in offered), "")


def _spelled(key: str) -> str:
    if len(key) == 1:
        return key
    return re.sub(r"^(\^|(ctrl|control)[-+]?)", "ctrl+", "".join(key.lower().split()))

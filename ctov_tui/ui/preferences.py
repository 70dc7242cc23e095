"""One screen's own settings, which are not part of the game: its theme, keys and bell."""

from collections.abc import Callable, Iterator

from attrs import define, field

from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.ui.keymap import BINDINGS, Keymap
from ctov_tui.ui.themes import Theme, find_theme, theme_names

KEY_NAME_LENGTH = 12


@define
class Preferences:
    home: Home
    theme: Theme
    keymap: Keymap = field(factory=Keymap)
    bell: bool | None = None
    """Whether to ring on this seat's turn. None at the console, whose keys are in its config."""
    remember: Callable[["Preferences"], None] = lambda _: None
    """Called after a change, to store it. It may raise `FileError`."""

    def offers(self) -> Iterator[Offer["Preferences"]]:
        yield Offer(
            "theme", "Change the theme", form=self._ask_theme, group="Screen", rule="themes"
        )
        if self.bell is not None:
            label = "Silence the bell" if self.bell else "Ring a bell on my turn"
            yield Offer("bell", label, Preferences._switch_bell, group="Screen")
            yield Offer("keys", "Change a key", form=self._ask_key, group="Screen", rule="keys")

    def _ask_key(self, questions: Questions) -> Callable[["Preferences"], None]:
        labels = {id: f"{each.label} ({self.keymap.shown(id)})" for id, each in BINDINGS.items()}
        id = questions.pick("command", "For", labels)
        usual = BINDINGS[id].key
        hint = f'One character, "ctrl+" and a letter, or "f2" to "f12". Empty puts back {usual}.'
        key = questions.text("key", "New key", limit=KEY_NAME_LENGTH, hint=hint) or usual
        try:
            keymap = Keymap(self.keymap.changed() | {id: key})
        except Problems as error:
            questions.problem(error.problems[-1].message)
            keymap = self.keymap
        return lambda _: self._use_keys(keymap)

    def _use_keys(self, keymap: Keymap) -> None:
        self.keymap = keymap
        self._save()

    def _ask_theme(self, questions: Questions) -> Callable[["Preferences"], None]:
        names = {name: name for name in theme_names(self.home)}
        name = questions.pick("theme", "Theme", names, self.theme.name)
        try:
            theme = find_theme(self.home, name)
        except FileError as error:
            questions.problem(f"{error.path.name}: {error.problems[0]}")
            theme = self.theme
        questions.note(theme.description)
        return lambda _: self._use(theme)

    def _use(self, theme: Theme) -> None:
        self.theme = theme
        self._save()

    def _switch_bell(self) -> None:
        self.bell = not self.bell
        self._save()

    def _save(self) -> None:
        try:
            self.remember(self)
        except FileError as error:
            raise Refusal(
                f"Changed, but not remembered. {error.path.name}: {error.problems[0]}"
            ) from None

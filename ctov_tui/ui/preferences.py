"""One screen's own settings, which are not part of the game: its theme, keys and bell."""

from collections.abc import Callable, Iterator

from attrs import define, field

from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.files import FileError
from ctov_tui.storage.home import Home
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.themes import Theme, find_theme, theme_names


@define
class Preferences:
    home: Home
    theme: Theme
    keymap: Keymap = field(factory=Keymap)
    bell: bool | None = None
    """Whether to ring on this seat's turn. None at the console, which has no such setting."""
    remember: Callable[["Preferences"], None] = lambda _: None
    """Called after a change, to store it. It may raise `FileError`."""

    def offers(self) -> Iterator[Offer["Preferences"]]:
        yield Offer(
            "theme", "Change the theme", form=self._ask_theme, group="Screen", rule="themes"
        )
        if self.bell is not None:
            label = "Silence the bell" if self.bell else "Ring a bell on my turn"
            yield Offer("bell", label, Preferences._switch_bell, group="Screen")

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

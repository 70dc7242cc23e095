"""The faces of real dice, as they are typed for a roll."""

from attrs import frozen

from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.words import printable
from ctov_tui.table.faces import is_meant_as_faces
from ctov_tui.table.session import FACES
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.sitting import Drafts

MOST_CHARACTERS = 60


@frozen
class TypedFaces:
    """They are kept as a draft, so they outlive a reconnect. With no roll, nothing is typed."""

    drafts: Drafts
    roll: Prompt | None

    @property
    def text(self) -> str:
        return self.drafts.get(FACES, {}).get(self.roll.title, "") if self.roll else ""

    def _set(self, text: str) -> None:
        if self.roll:
            self.drafts[FACES] = {self.roll.title: printable(text[:MOST_CHARACTERS])}

    def type(self, character: str, keymap: Keymap) -> bool:
        """Once a face has been typed, letters are text too, so that "4d6" runs no command."""
        begun = self.text and keymap.commands.get(character) not in ("rules", "pause")
        if self.roll and (begun or is_meant_as_faces(character)):
            self._set((self.text + character).lstrip())
            return True
        return False

    def paste(self, text: str) -> None:
        self._set(self.text + " ".join(text[:MOST_CHARACTERS].split()))

    def erase_face(self) -> None:
        self._set(self.text[:-1])

    def erase_word(self) -> None:
        self._set(self.text[: self.text.rstrip().rfind(" ") + 1])

    def clear(self) -> None:
        if self.roll:
            self.drafts.pop(FACES, None)

    def command(self) -> Command:
        assert self.roll is not None
        return Command(FACES, self.roll.id, {FACES: self.text})

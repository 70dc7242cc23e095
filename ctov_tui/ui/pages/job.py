"""Work in the background: its progress, and then its result."""

from typing import TYPE_CHECKING

from ctov_tui.kernel.desk import Job
from ctov_tui.ui.pages.page import Hints
from ctov_tui.ui.pages.reader import TextPage
from ctov_tui.ui.text import prose

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell


class JobPage(TextPage):
    def __init__(self, shell: "Shell", title: str, job: Job, rule: str) -> None:
        super().__init__(
            shell, title, lambda width: [r for t in job.lines() for r in prose(t, width, hang=2)]
        )
        self._job = job
        self._rule = rule
        job.on_progress = lambda: shell.on_change()

    @property
    def rule(self) -> str:
        return self._rule

    def hints(self) -> Hints:
        running = [("Esc", "Cancel"), *self.shell.standard_hints()]
        return super().hints() if self._job.done else running

    def press(self, key: str) -> bool:
        return (key == "enter" and not self._job.done) or super().press(key)

    def closed(self) -> None:
        self._job.cancel()

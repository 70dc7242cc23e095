"""Where a seat is among its open questions, and among the options of the one on show."""

from collections.abc import Callable, Sequence

from ctov_tui.kernel.prompts import Option, Prompt
from ctov_tui.ui.wording.options import Question, question

CROSSING_SECONDS = 0.6
"""An answer this soon after someone else changed the question was meant for the old one."""


class OptionCursor:
    def __init__(self, advice: Callable[[Prompt], Option | None]) -> None:
        self.top = 0
        """The first row on show, in a list that has to scroll."""
        self._advice = advice
        self._question: Question | None = None
        self._optional = False
        self._at = ""

    def reset(self) -> None:
        self._question = None

    def current(self, prompt: Prompt) -> Option:
        """The cursor starts on the advice, and then stays put for as long as it can."""
        option = next((each for each in prompt.options if each.id == self._at), None)
        due_again = self._optional and not prompt.optional
        if option is None or due_again or self._question != question(prompt):
            option = self._advice(prompt) or prompt.options[0]
            self._question, self._at, self.top = question(prompt), option.id, 0
        self._optional = prompt.optional
        return option

    def move(self, prompt: Prompt, steps: int) -> None:
        """One step wraps round the ends of the list, and more steps stop at them."""
        index = prompt.options.index(self.current(prompt)) + steps
        size = len(prompt.options)
        index = index % size if abs(steps) == 1 else max(0, min(size - 1, index))
        self._at = prompt.options[index].id


class QuestionCursor:
    """A seat may have several questions open. This keeps one of them on show."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.prompt: Prompt | None = None
        self.chosen = False
        """It was picked on purpose, so a more pressing question does not displace it."""
        self._clock = clock
        self._expecting = False
        self._replaced_at = float("-inf")

    @property
    def just_replaced(self) -> bool:
        return self._clock() - self._replaced_at < CROSSING_SECONDS

    def follow(self, prompts: Sequence[Prompt]) -> Prompt | None:
        """Stay on the same question if it is still open, or else go to the most pressing."""
        was = self.prompt
        held = next((each for each in prompts if was and question(each) == question(was)), None)
        if held and held.optional and not self.chosen and not prompts[0].optional:
            held = None
        self.chosen &= held is not None
        self.prompt = now = held or next(iter(prompts), None)
        replaced = was and now and (question(was), was.title) != (question(now), now.title)
        if replaced and not self._expecting:
            self._replaced_at = self._clock()
        self._expecting = False
        return now

    def step(self, prompts: Sequence[Prompt], steps: int) -> None:
        if self.prompt in prompts:
            self.prompt = prompts[(prompts.index(self.prompt) + steps) % len(prompts)]
            self.chosen = True

    def expect_change(self) -> None:
        """This seat has acted, so whatever comes next is no surprise."""
        self._expecting, self._replaced_at = True, float("-inf")

    def start_over(self) -> None:
        self.prompt, self.chosen = None, False

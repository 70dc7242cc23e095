"""The play screen: the team, the log and the open prompt, in bands that keep their places."""

from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from attrs import evolve

from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.kernel.words import count
from ctov_tui.table.session import FACES
from ctov_tui.ui import bands, narration
from ctov_tui.ui.keymap import BINDINGS
from ctov_tui.ui.pages.game import GamePage
from ctov_tui.ui.pages.options import question
from ctov_tui.ui.pages.page import Hints, Page, Picture
from ctov_tui.ui.pages.reader import SectionsPage
from ctov_tui.ui.text import BLANK, Ink, Line, line, pad, prose, rule

if TYPE_CHECKING:
    from ctov_tui.games.fireteam.campaigns import FireteamSession
    from ctov_tui.ui.shell import Shell

USUAL_BAND = 6
USEFUL_LOG = 5
WIDE = 100
TALL = 30
CROSSING_SECONDS = 0.6
"""An answer this soon after someone else changed the question was meant for the old one."""


class PlayPage(GamePage):
    def __init__(
        self, shell: "Shell", session: "FireteamSession", clock: Callable[[], float]
    ) -> None:
        super().__init__(shell, session, session.advice)
        self.session = session
        self._clock = clock
        self._question: tuple[str, str] | None = None
        self._chosen = False
        """The question on show was picked with Tab, so a more pressing one does not displace it."""
        self._shown: tuple[tuple[str, str], str] | None = None
        self._replaced_at = float("-inf")
        self._faces: dict[tuple[str, str], str] = {}
        self._back = 0
        self._log_rows = 0
        self._read = 0
        """The serial of the last line that was there when a key was last pressed."""
        self.mark_read()
        if session.missed:
            self._read = session.missed.start - 1

    def prompts(self) -> tuple[Prompt, ...]:
        return tuple(map(self._keyed, self.session.seat_view().prompts))

    def _keyed(self, prompt: Prompt) -> Prompt:
        """What has a key on every screen is offered under that key, and so teaches it."""
        if prompt.kind != "field":
            return prompt
        keys = self.shell.keymap.by_action({option.id for option in prompt.options})
        options = (evolve(each, key=keys.get(each.id, each.key)) for each in prompt.options)
        return evolve(prompt, options=tuple(options))

    @property
    def prompt(self) -> Prompt | None:
        prompts = self.prompts()
        held = next((each for each in prompts if question(each) == self._question), None)
        if held and held.optional and not self._chosen and not prompts[0].optional:
            return prompts[0]
        return held or next(iter(prompts), None)

    @property
    def rule(self) -> str:
        prompt = self.prompt
        return (prompt and prompt.rule) or "seats"

    def disturbed(self) -> None:
        prompt = self.prompt
        if self._shown and prompt and self._shown != (question(prompt), prompt.title):
            self._replaced_at = self._clock()

    def acted(self) -> None:
        self._question, self._chosen = None, False
        self._back, self._replaced_at = 0, float("-inf")

    def reading(self, name: str) -> Page:
        empty = "No mission has been briefed." if name == "hub" else "There are no Soldiers yet."
        sections, rule = partial(self.session.page, name), "hub" if name == "hub" else "creation"
        return SectionsPage(self.shell, BINDINGS[name].label, sections, rule, empty)

    def hints(self) -> Hints:
        seat_view, seat = self.session.seat_view(), self.session.seat
        ids = ["edit", "dice", "fight", "narrate"] if seat.commands else []
        ids += ["log", *(["undo"] if seat.role is not Role.SPECTATOR else [])]
        # Between missions the war takes the place of the gear, for whoever runs it.
        at_base = seat_view.view.reward is None and (seat.commands or seat_view.view.solo)
        playing = [
            *(["check"] if not seat_view.view.solo else []),
            "theater" if at_base else "gear",
        ]
        if seat.role is not Role.SPECTATOR:
            ids += playing
        ids += [
            *(["talk"] if seat_view.attendance else []),
            "hub",
            "team",
            "commands",
            "rules",
            "pause",
            "quit",
        ]
        return self.shell.keymap.hints(*ids)

    def press(self, key: str) -> bool:
        prompt, prompts = self.prompt, self.prompts()
        if key in ("pageup", "pagedown"):
            rows = max(1, self._log_rows - 1)
            self._back = max(0, self._back + (rows if key == "pageup" else -rows))
            return True
        if prompt is None:
            if key == "enter":
                self.shell.notify(f"{narration.waiting(self.session.seat_view().attendance)}.")
            return key == "enter"
        if key in ("tab", "shift+tab"):
            onward = prompts.index(prompt) + (1 if key == "tab" else -1)
            self._question, self._chosen = question(prompts[onward % len(prompts)]), True
            return True
        self._question = question(prompt)
        return self._type_dice(prompt, key) if prompt.dice else self.answer(prompt, key)

    def take(self, prompt: Prompt, option: Option) -> None:
        if self._clock() - self._replaced_at < CROSSING_SECONDS:
            raise Refusal("The question changed just as you answered. Look again.")
        attendance, name = self.session.seat_view().attendance, self.session.name_of(prompt.seat)
        theirs = prompt.seat != self.session.seat.id and attendance and name in attendance.here
        if theirs and not self._chosen and name != self.session.seat.name:
            self._chosen = True
            raise Refusal(f"{name} is here, and this is theirs. Press again to answer for them.")
        super().take(prompt, option)

    def mark_read(self) -> None:
        log = self.session.log()
        self._read = log[-1].serial if log else 0

    def _type_dice(self, prompt: Prompt, key: str) -> bool:
        asked = (prompt.kind, prompt.title)
        typed, needed = self._faces.get(asked, ""), sum(each.count for each in prompt.dice)
        if key == "enter":
            self.shell.submit(self.session, Command(FACES, prompt.id, {FACES: typed}))
            self._faces = {}
        elif key == "backspace":
            self._faces = {asked: typed[:-1]}
        elif len(key) == 1 and key in "123456.":
            if len(typed) == needed:
                raise Refusal("Every die has a face. Enter takes them; Backspace changes one.")
            self._faces = {asked: typed + key}
        elif len(key) == 1 and key in "7890":
            raise Refusal("A die shows 1 to 6.")
        else:
            return key in (" ", ",")
        return True

    def paste(self, text: str) -> None:
        prompt, digits = self.prompt, "".join(text.replace(",", " ").split())
        if prompt is None or not prompt.dice or set(digits) - set("123456."):
            super().paste(text)
            return
        try:
            for digit in digits:
                self._type_dice(prompt, digit)
        except Refusal as refusal:
            self.shell.notify(str(refusal))

    def _top(self, width: int, *, brief: bool) -> list[Line]:
        seat_view = self.session.seat_view()
        seats = (
            {each.soldier.seat for each in seat_view.view.team}
            if seat_view.attendance and width >= WIDE
            else ()
        )
        players = {id: self.session.name_of(id) for id in seats}
        view = seat_view.view
        own = self.session.seat.id
        return [
            bands.header(view, width),
            *bands.team(
                view, width, players, "" if self.session.seat.commands else own, brief=brief
            ),
            *bands.threats(view, width),
        ]

    def room_for_band(self, width: int, height: int) -> int:
        return height - len(self._top(width, brief=True)) - 1

    def draw(self, width: int, height: int) -> Picture:
        seat_view, prompt = self.session.seat_view(), self.prompt
        room = max(USUAL_BAND, self.room_for_band(width, height) - 1)
        rolled = bands.dice(seat_view.view.rolled) if seat_view.view.rolled else []
        self._shown = (question(prompt), prompt.title) if prompt else None
        self._chosen &= prompt is not None and self._question == question(prompt)
        if prompt is None:
            check = prose(seat_view.view.check, width) if seat_view.view.check else []
            band = Picture([rule(width, narration.waiting(seat_view.attendance)), *check, *rolled])
            return self.over_band(width, height, band)
        self._question = question(prompt)
        notes = []
        if prompt.seat != self.session.seat.id and seat_view.attendance:
            notes.append(f"for {self.session.name_of(prompt.seat)}")
        if len(seat_view.prompts) > 1:
            notes.append(f"Tab: {len(seat_view.prompts) - 1} more")
        if prompt.dice:
            band = self._dice_entry(prompt, width, rolled, "  ".join(notes))
        else:
            band = Picture(self.options.draw(prompt, width, room, rolled, "  ".join(notes)))
        return self.over_band(width, height, band)

    def _dice_entry(self, prompt: Prompt, width: int, above: list[Line], note: str) -> Picture:
        typed = self._faces.get((prompt.kind, prompt.title), "")
        rows = [rule(width, prompt.title, note), *above]
        rows += [
            row for text in (*prompt.lines, *narration.tips(prompt)) for row in prose(text, width)
        ]
        cursor, start = None, 0
        for dice in prompt.dice:
            label = f"   {pad(dice.owner, 12)} {dice.count}d6  "
            shown = typed[start : start + dice.count].ljust(dice.count)
            if start <= len(typed) < start + dice.count:
                cursor = (22 + 4 * (len(typed) - start), len(rows))
            rows.append(line(label, ("".join(f"[{face}] " for face in shown), Ink.VALUE)))
            start += dice.count
        advice = 'Type the faces, then Enter. "." has the program roll one; Enter alone, all.'
        return Picture([*rows, *prose(advice, width, Ink.FAINT)], cursor)

    def over_band(self, width: int, height: int, band: Picture) -> Picture:
        gap = (
            [BLANK]
            if height >= TALL and len(band.lines) < self.room_for_band(width, height)
            else []
        )
        lines = gap + band.lines + [BLANK] * (USUAL_BAND - len(band.lines))
        top = self._top(width, brief=False)
        if height - len(top) - 1 - len(lines) < USEFUL_LOG:
            top = self._top(width, brief=True)[: max(0, height - len(lines) - 1)]
        self._log_rows = room = max(0, height - len(top) - 1 - len(lines))
        rows, unread = self._log(width, room)
        seat_view = self.session.seat_view()
        note = "Real dice" if seat_view.typed_dice else ""
        if self._back:
            note = "PgDn: later"
        elif unread > room:
            note = f"PgUp: {count(unread - room, 'more line')}"
        attendance = ""
        if seat_view.attendance:
            attendance = narration.table_line(
                seat_view.attendance, width - len(note) - 8, seat_view.my_turn
            )
        head = [*top, rule(width, attendance, note, Ink.TEXT), *[BLANK] * (room - len(rows)), *rows]
        cursor = band.cursor and (band.cursor[0], band.cursor[1] + len(head) + len(gap))
        return Picture(head + lines, cursor)

    def _log(self, width: int, room: int) -> tuple[list[Line], int]:
        """The rows to show, and how many rows have come since the last action."""
        rows: list[Line] = []
        unread, counting = 0, True
        log, missed = self.session.log(), self.session.missed
        first_missed = next((each for each in log if each.serial in missed), None)
        for logged in islice(reversed(log), room + self._back + 60):
            counting = counting and logged.serial > self._read
            if not counting and len(rows) >= room + self._back:
                break
            rows[:0] = narration.log([logged.event], width)
            if logged is first_missed:
                rows.insert(0, line((" -- While you were away --", Ink.HEADING)))
            unread = len(rows) if counting else unread
        self._back = min(self._back, max(0, len(rows) - room))
        end = len(rows) - self._back
        return rows[max(0, end - room) : end], unread

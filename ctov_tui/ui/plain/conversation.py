"""The plain mode's main loop: say what has happened, list the options, read a line."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ctov_tui.content.reference import search, topics
from ctov_tui.kernel.desk import Desk, OfferDesk
from ctov_tui.kernel.forms import Field, FieldKind
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import printable
from ctov_tui.storage.folders import THEATER
from ctov_tui.table.faces import is_meant_as_faces
from ctov_tui.table.opening import opening_notice
from ctov_tui.table.session import FACES, AnySession
from ctov_tui.ui.keymap import BINDINGS, GROUPS, Keymap, action_of
from ctov_tui.ui.lobby import ABOUT, TITLE, Lobby
from ctov_tui.ui.plain.interview import DONE, Back, Interview, Talk, numbered
from ctov_tui.ui.plain.telling import Telling, page_lines, section_lines
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.options import dial_text
from ctov_tui.ui.wording.reference import PAUSE_TEXT, paragraphs

if TYPE_CHECKING:
    from ctov_tui.games.theater.session import TheaterSession

LOG_LINES = 40
_TYPED_AFTER_THE_KEY = {"find": "words", "roll": "dice"}
"""The field that takes the rest of the line, as in "roll 2d6+1"."""
SCREENFUL = 100
"""Blank lines that push one player's secrets out of the next one's sight."""


class _Quit(Exception):
    pass


class Plain:
    """Feed it lines; it answers through `write`."""

    def __init__(
        self,
        write: Callable[[str], None],
        keymap: Keymap,
        lobby: Lobby | None = None,
        session: AnySession | None = None,
        extras: Sequence[Offer[None]] = (),
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_change` is told of changes at a table or a theater that was opened here."""
        self.finished = False
        self._write = write
        self._keymap = keymap
        self._lobby = lobby
        self._seated = session
        self._theater: TheaterSession | None = None
        """A campaign's own theater, while it is open on top of the campaign."""
        self._on_change = on_change
        self._extras = OfferDesk(lambda: extras, None)
        self._interview = Interview(self._say, self._aside)
        self._tellings: dict[AnySession, Telling] = {}
        self._asked: tuple[tuple[Prompt, ...], bool] = ((), False)
        self._at_prompt = False
        self._talk = self._converse()
        self._cue = next(self._talk)
        write(self._cue)

    @property
    def _session(self) -> AnySession | None:
        """A campaign's pause covers its theater too."""
        if self._seated and self._seated.seat_view().paused:
            return self._seated
        return self._theater or self._seated

    def _telling(self, session: AnySession) -> Telling:
        return self._tellings.setdefault(session, Telling(session))

    def _open_theater(self, campaign: AnySession, folder: Path) -> None:
        from ctov_tui.games.theater.session import open_over

        self._theater = open_over(campaign, folder)
        self._theater.listen(self._on_change)
        self._say(f"{self._keymap.keys['quit']} goes back to the campaign.")

    def close_theater(self) -> None:
        if (theater := self._theater) and self._seated:
            theater.close_table()
            self._tellings.pop(theater, None)
            self._theater = None
            self._interview.forget()
            self._seated.refresh()

    def feed(self, typed: str) -> None:
        if self._seated and self._session:
            self._seated.heard()
            self._session.retry()
        self._go_on(lambda: self._talk.send(typed.strip()))

    def table_changed(self) -> None:
        """Another seat has acted: say what happened, and ask afresh unless a form is open."""
        session = self._session
        if session is None or self.finished:
            return
        seat_view = session.seat_view()
        if seat_view.paused > self._asked[1] or (
            self._at_prompt and (seat_view.prompts, seat_view.paused) != self._asked
        ):
            self._say("")
            self._go_on(lambda: self._talk.throw(Back()))
        elif news := self._telling(session).news():
            self._say("", *news)
            self._write(self._cue)

    def _go_on(self, step: Callable[[], str]) -> None:
        self._at_prompt = False
        try:
            self._cue = step()
        except StopIteration:
            self.finished = True
        else:
            self._write(self._cue)

    def _say(self, *lines: str) -> None:
        self._write("".join(f"{printable(row)}\n" for text in lines for row in text.split("\n")))

    def _converse(self) -> Talk[None]:
        if self._lobby and not self._lobby.table:
            self._say(TITLE, *ABOUT)
        while not (self._lobby and self._lobby.occupied):
            try:
                if self._session is None and self._lobby and self._lobby.table:
                    self._seated = self._lobby.sit(self._lobby.table)
                    self._seated.listen(self._on_change)
                    self._say(*filter(None, [opening_notice(self._lobby.table)]))
                if self._session:
                    yield from self._turn(self._session)
                elif self._lobby:
                    prompt = self._lobby.prompt()
                    yield from self._decide(self._lobby, [prompt], prompt.options[0])
            except Refusal as refusal:
                self._say(str(refusal))
            except Back:
                continue
            except _Quit:
                return

    def _turn(self, session: AnySession) -> Talk[None]:
        # A script at the console sends its next line without waiting to be asked.
        session.start_computer_turn(wait=self._lobby is not None)
        telling = self._telling(session)
        if telling.changes_hands():
            self._interview.forget()
            self._write("\n" * SCREENFUL)
        self._say(*telling.news())
        seat_view = session.seat_view()
        self._asked = (seat_view.prompts, seat_view.paused)
        if seat_view.paused:
            yield from self._paused(session)
            return
        if player := session.next_player:
            yield from self._hand_over(session, player)
            return
        self._say(*telling.standing())
        if seat_view.prompts and seat_view.prompts[0].dice:
            yield from self._roll(session, seat_view.prompts[0])
        else:
            prompts = [each for each in seat_view.prompts if not each.dice]
            yield from self._decide(
                session, prompts, session.advice(prompts[0]) if prompts else None
            )

    def _listen(self, cue: str, rule: str) -> Talk[str]:
        self._interview.rule, self._at_prompt = rule, True
        return (yield cue)

    def _hand_over(self, session: AnySession, player: str) -> Talk[None]:
        self._say(f"== Hand the screen to {player}. The other player looks away.")
        cue = printable(f"Enter shows {player}'s blocks > ")
        if typed := (yield from self._listen(cue, "war-fog")):
            yield from self._command(typed)
        else:
            session.take_over()

    def _paused(self, session: AnySession) -> Talk[None]:
        self._say("SAFETY PAUSE", *PAUSE_TEXT)
        boundaries = session.game != THEATER
        cue = "r resumes" + (", a keeps a topic out of the game" if boundaries else "")
        typed = yield from self._listen(f"{cue} > ", "safety")
        if typed == "r":
            session.resume()
        elif typed == "a" and boundaries:
            yield from self._do(session, Command("boundary"), True)
        elif self._keymap.commands.get(typed, typed) in ("talk", "rules", "quit"):
            yield from self._command(typed)

    def _roll(self, session: AnySession, prompt: Prompt) -> Talk[None]:
        wanted = ", then ".join(f"{each.count} for {each.owner}" for each in prompt.dice)
        self._say(prompt.title, *prompt.lines, *narration.tips(prompt))
        cue = printable(f"Faces: {wanted}. Enter alone rolls them > ")
        typed = yield from self._listen(cue, prompt.rule)
        if is_meant_as_faces(typed):
            session.submit(Command(FACES, prompt.id, {FACES: typed}))
        else:
            yield from self._command(typed)

    def _decide(self, desk: Desk, prompts: list[Prompt], advice: Option | None) -> Talk[None]:
        listed: list[tuple[Prompt, Option]] = []
        for prompt in prompts:
            self._say(f"== {prompt.title}", *prompt.lines, *narration.tips(prompt))
            for option in prompt.options:
                listed.append((prompt, option))
                value = f": {dial_text(option)}" if option.choices else ""
                detail = f" ({option.detail})" if option.detail else ""
                self._say(f"{len(listed)}. {option.label}{value}{detail}")
                if option.about:
                    self._say(f"   {option.about}")
        usual = next((str(n) for n, (_, each) in enumerate(listed, 1) if each is advice), "")
        cue = (
            f"[{usual}] or " if usual else ""
        ) + f"{self._keymap.keys['commands']} for commands > "
        typed = (yield from self._listen(cue, prompts[0].rule if prompts else "seats")) or usual
        keyed = next((pair for pair in listed if typed and pair[1].key == typed), None)
        if keyed or typed.isdecimal():
            yield from self._answer(desk, *(keyed or numbered(listed, typed)))
        elif typed:
            yield from self._command(typed)

    def _answer(self, desk: Desk, prompt: Prompt, option: Option) -> Talk[None]:
        if not option.choices:
            yield from self._do(desk, Command(option.id, prompt.id), option.has_form)
            return
        dial = Field("value", option.label, FieldKind.PICK, option.value, option.choices)
        if (value := (yield from self._interview.ask(dial))) and value != DONE:
            desk.submit(Command(option.id, prompt.id, {"value": value}))

    def _do(self, desk: Desk, command: Command, has_form: bool) -> Talk[None]:
        if has_form:
            reply = yield from self._interview.fill(desk, command)
        else:
            reply = desk.submit(command)
        if reply and reply.notice:
            self._say(self._keymap.notice_after(command.target, reply.notice))
        elif reply and reply.war_map:
            from ctov_tui.ui.plain.war_map import war_map  # It loads the whole wargame.

            self._say(*war_map(Path(reply.war_map)))
        elif reply and reply.page and self._session:
            yield from self._browse(self._session, reply.page)
        elif reply:
            yield from self._interview.tell(reply)
        if reply and reply.theater and self._seated:
            self._open_theater(self._seated, Path(reply.theater))

    def _browse(self, session: AnySession, page: str) -> Talk[None]:
        """Say a page, and then any that is chosen from it."""
        while True:
            sections = session.page(page)
            self._say(*section_lines(sections) or ["There is nothing there."])
            onward = [item.opens for each in sections for item in each.items if item.opens]
            if not onward:
                return
            page = yield from self._interview.choose(onward, ())

    def _aside(self, typed: str) -> Talk[bool]:
        command = "" if typed.isalnum() else self._keymap.commands.get(typed)
        if command in ("pause", "rules"):
            yield from self._command(typed)
        if command == "pause":
            raise Back
        return command == "rules"

    def _command(self, typed: str) -> Talk[None]:
        """By its key or by its name, with any words to search for after it."""
        key, _, rest = typed.partition(" ") if typed[0].isalnum() else (typed[0], "", typed[1:])
        id, session = self._keymap.commands.get(key) or key.casefold(), self._session
        if id == "quit" and (session is None or session is not self._theater):
            raise _Quit
        if id == "quit":
            self.close_theater()
        elif said := self._theater_word(id, rest.strip()):
            self._say(*said)
        elif id in ("rules", "search"):
            yield from self._reference(rest.strip(), id == "search")
        elif id in ("commands", "help", *GROUPS):
            yield from self._menu(GROUPS.get(id, ""), rest.strip())
        elif id not in BINDINGS:
            raise Refusal(f'"{typed[:40]}" is not a number or a key here.')
        elif session is None or self._seated is None:
            raise Refusal("Start or open a campaign first.")
        elif id == "pause":
            self._seated.pause()
        elif id == "log":
            self._say(*(narration.wording(each.event) for each in list(session.log())[-LOG_LINES:]))
        elif not BINDINGS[id].actions:
            self._say(*page_lines(session, id) or ["There is nothing there yet."])
        else:
            offered = {action.id: action for action in session.actions()}
            if not (target := action_of(id, offered)):
                raise Refusal(BINDINGS[id].refusal)
            if (field := _TYPED_AFTER_THE_KEY.get(id)) and rest.strip():
                yield from self._do(session, Command(target, values={field: rest.strip()}), False)
            else:
                yield from self._do(session, Command(target), offered[target].has_form)

    def _theater_word(self, word: str, rest: str) -> list[str]:
        if (session := self._session) is None or session.game != THEATER:
            return []
        from ctov_tui.ui.plain.theater import answer

        return answer(cast("TheaterSession", session), self._keymap, word, rest)

    def _menu(self, group: str, query: str) -> Talk[None]:
        desks: list[AnySession | OfferDesk[None]] = [
            *filter(None, [self._session]),
            self._extras,
        ]
        found = [
            (desk, action)
            for desk in desks
            for action in desk.actions()
            if group in ("", action.group) and query.casefold() in action.label.casefold()
        ]
        if not group and not query:
            offered = {action.id for _, action in found}
            keys = (
                f"{self._keymap.keys[id]} {each.short}"
                for id, each in BINDINGS.items()
                if not each.actions or action_of(id, offered)
            )
            self._say(f"Keys: {'; '.join(keys)}")
        if not found:
            raise Refusal("No command fits now.")
        desk, action = found[0]
        if len(found) > 1 or not query:
            desk, action = yield from self._interview.choose(found, [a.label for _, a in found])
        yield from self._do(desk, Command(action.id), action.has_form)

    def _reference(self, query: str, searching: bool) -> Talk[None]:
        found = search(query) if query or searching else [topics()[self._interview.rule]]
        if not found:
            raise Refusal("The reference has nothing on that.")
        topic = found[0]
        if len(found) > 1:
            topic = yield from self._interview.choose(found, [each.title for each in found])
        self._say(f"== {topic.title}", *paragraphs(topic, self._keymap), *topic.rulings)

"""What a campaign does with its theater: begin it, read it, and deliver results to it."""

import contextlib
from collections.abc import Callable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import cast

from attrs import evolve

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.front import Front
from ctov_tui.fireteam.tour.record import farewells
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.theater import theaters
from ctov_tui.games.war_room import dispatch, results
from ctov_tui.kernel.desk import ReplyHolder
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.files import FileError
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.table.entries import EntryKind, JournalEntry
from ctov_tui.table.opening import Damaged
from ctov_tui.table.table import AnyTable, Table
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.model.state import Phase, Theater
from ctov_tui.theater.rules.mission_effects import between_moves

USUAL_SCENARIO = "road-to-uralinsk"
_ENDED = "CampaignEnded"


class TheaterLink:
    def __init__(self, table: Table[Campaign, FireteamView], folder: Path) -> None:
        self._table, self._folder = table, folder
        self._reader = results.TheaterReader(folder)
        self._has_ended = False
        """Once the log is known to have the epilogue, it is not searched again."""

    def front(self, state: Campaign) -> Front:
        return self._reader.front(state)

    def is_readable(self) -> bool:
        with contextlib.suppress(FileError):
            return bool(self._reader.theater())
        return False

    def deliver(self, open_table: AnyTable | None) -> list[Event]:
        """Apply the waiting results if that is possible now. Returns what to tell the campaign.

        `open_table` is the theater's table, if this process has it open already.
        """
        state, opened = self._table.state, cast(theaters.TheaterTable | None, open_table)
        theater = opened.state if opened else self._reader.theater()
        if theater.phase is Phase.OVER:
            return self._ending(theater)
        if not (theater.turns_owed or results.undelivered(state, theater)):
            return []
        if between_moves(theater):
            with contextlib.nullcontext(opened) if opened else results.opened(self._folder) as war:
                return self._catch_up(war)
        if self._has_announced_wait():
            return []
        return [Event("WarWaits", results.WAITING, Tone.ASIDE)]

    def _catch_up(self, war: theaters.TheaterTable) -> list[Event]:
        news = results.deliver(war, self._table.state)
        events = [Event("WarChanged", text, Tone.HEADING) for text in news]
        while war.state.turns_owed and war.state.phase is not Phase.OVER:
            events += dispatch.play_turn(war)
        return events + self._ending(war.state)

    def _ending(self, theater: Theater) -> list[Event]:
        """The campaign's epilogue, once. On a tour it waits for the last mission."""
        state = self._table.state
        if theater.phase is not Phase.OVER or (state.tour and state.tour.under_way):
            return []
        if not self._has_ended:
            lines = self._table.archive.lines(COMMANDER, 0)
            self._has_ended = any(each.event.kind == _ENDED for each in lines)
        if self._has_ended:
            return []
        texts = [dispatch.verdict(theater)]
        if not (state.tour and state.history and state.tour.ended_with(state.history[-1].name)):
            won = sum(each.success for each in state.history)
            texts += [f"The team accomplished {won} of its {len(state.history)} missions."]
            texts += farewells(state)
        heading = Event(_ENDED, "The end of the war", Tone.HEADING)
        return [heading, *(Event("Narrated", text) for text in texts)]

    def _has_announced_wait(self) -> bool:
        """Whether the log already says, since the last mission, that a result is waiting."""
        kinds = (line.event.kind for line in reversed(self._table.log(COMMANDER)))
        latest = next((kind for kind in kinds if kind in ("WarWaits", "DowntimeBegan")), "")
        return latest == "WarWaits"

    def ask_new_theater(self, questions: Questions) -> Callable[[ReplyHolder], None]:
        titles = {name: theaters.packaged(name).title for name in theaters.SCENARIOS}
        name = questions.pick("scenario", "Scenario", titles, USUAL_SCENARIO, leads=True)
        scenario = theaters.packaged(name)
        sides = {Side.FIRST: scenario.first.name, Side.SECOND: scenario.second.name}
        side = questions.pick("side", "The team fights for", sides, Side.SECOND)
        levels = {each: each.value for each in Level if each is not Level.PASSIVE}
        enemy = questions.pick("enemy", "The enemy plays", levels, Level.HARD)
        hint = "With no, it waits until you play a turn on the map, or ask the computer to."
        follows = questions.yes_no("follows", "A turn after each mission", True, hint=hint)
        questions.note("Our own addition: the front will ask for missions, and feel their results.")
        return lambda _: self.begin(name, side, enemy, follows=follows)

    def begin(
        self,
        name: str = USUAL_SCENARIO,
        side: Side = Side.SECOND,
        enemy: Level = Level.HARD,
        *,
        follows: bool = True,
    ) -> None:
        digest = blake2b(f"theater/{self._table.bookkeeping.seed}".encode(), digest_size=16)
        seed = int.from_bytes(digest.digest())
        results.create_theater(self._folder, name, side, enemy, seed, follows=follows)
        terms = self._reader.theater().terms
        text = f"The team joins a larger war, for {terms.names[side]}: {terms.title}."
        self._table.announce(Event("TheaterAdded", text, Tone.HEADING))

    @contextlib.contextmanager
    def _at_war(self) -> Iterator[theaters.TheaterTable]:
        try:
            with results.opened(self._folder) as war:
                if war.state.phase is Phase.OVER:
                    raise Refusal(dispatch.situation(war.state))
                yield war
        except Busy:
            raise Refusal("The theater is open on another screen. Close it there first.") from None
        except (Damaged, FileError):
            raise Refusal('The theater cannot be opened. "ctov check" says why.') from None

    def play_turn(self) -> None:
        with self._at_war() as war:
            events = [*dispatch.play_turn(war), *self._catch_up(war)]
        self._table.announce(*events)

    def switch_following(self) -> None:
        with self._at_war() as war:
            follows = not war.state.follows_missions
            state = evolve(war.state, follows_missions=follows, turns_owed=0)
            war.commit(JournalEntry(EntryKind.PLAY, label="Who plays the war", final=True), state)
        text = "takes a turn after each mission" if follows else "waits until a turn is played"
        self._table.announce(Event("WarPaced", f"The war now {text}.", Tone.ASIDE))

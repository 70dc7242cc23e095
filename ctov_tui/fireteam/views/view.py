"""What a seat may see. Each part of a view is made from allowed facts, when it is first read."""

from collections.abc import Callable
from typing import Generic, TypeVar, cast

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.battlefield.grid import Grid, on_a_map
from ctov_tui.fireteam.campaign import after_action
from ctov_tui.fireteam.campaign.after_action import AfterActionReview
from ctov_tui.fireteam.casualties import duties, med_evac
from ctov_tui.fireteam.casualties.replacement import Replacement
from ctov_tui.fireteam.checks.pay_cost import PayCost
from ctov_tui.fireteam.checks.pool import add_up, announcement, pool_odds, usable_gear
from ctov_tui.fireteam.checks.rerolls import Rerolls
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment, RollPool
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.combat.fire_fight import FireFight
from ctov_tui.fireteam.combat.reaction import ReactionPhase
from ctov_tui.fireteam.missions.reputation import ReputationChange
from ctov_tui.fireteam.missions.runner import SceneInPlay, SceneStage
from ctov_tui.fireteam.model.campaign import BUDDIES, DRAFT_PREFIX, Campaign, names
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.evacuation import DutyKind, EvacStatus
from ctov_tui.fireteam.model.fight import NO_FIGHT
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.pool import Use
from ctov_tui.fireteam.model.scenes import NarrationScene, ObjectiveScene
from ctov_tui.fireteam.model.soldier import PRESENT, Soldier
from ctov_tui.fireteam.model.tour import Orders
from ctov_tui.fireteam.phases import NarrativePlay
from ctov_tui.fireteam.planner import prospects
from ctov_tui.fireteam.soldiers.items import at_vehicle
from ctov_tui.fireteam.solo import directing
from ctov_tui.fireteam.tactics.firing_lines import with_the_remembered
from ctov_tui.fireteam.tactics.outlook import is_short_of_time
from ctov_tui.fireteam.views.board import BoardView, board_view, planned_view
from ctov_tui.fireteam.views.combat import DutyView, Facing, acting_soldier, duty_views, facings
from ctov_tui.fireteam.views.overview import MissionOverview, overview
from ctov_tui.fireteam.views.parts import (
    Activity,
    Clock,
    EnemyView,
    ExchangeView,
    HiddenGroup,
    PoolView,
    Posture,
    RollView,
    SoldierView,
)
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat

Part = TypeVar("Part")
SharedParts = dict[object, object]

_DUTY_WORDS = {
    DutyKind.FIRST_AID: "First Aid",
    DutyKind.RADIO: "radio",
    DutyKind.SIGNAL: "signals",
    DutyKind.CARRY: "carries",
    DutyKind.COVER: "guards",
}


def known_mission(state: Campaign, seat: Seat) -> Mission | None:
    return state.mission if seat.commands or state.progress.briefed else None


class _shared(Generic[Part]):
    """A property that is the same for every player's seat, and is worked out only once."""

    def __init__(self, work_out: Callable[["FireteamView"], Part]) -> None:
        self._work_out = work_out

    def __get__(self, view: "FireteamView", owner: type) -> Part:
        key = (self._work_out, view._seat.commands)
        if key not in view._parts:
            view._parts[key] = self._work_out(view)
        return cast(Part, view._parts[key])


class FireteamView:
    """Two views are equal if all that they show is, whatever secrets lie behind them."""

    def __init__(self, state: Campaign, seat: Seat, parts: SharedParts | None = None) -> None:
        """Views of one state may be given the same `parts`, to save working them out again."""
        self._parts = {} if parts is None else parts
        self._state = state
        self._seat = seat
        self._top = state.stack[-1]
        self.comradery = state.comradery
        self.solo = state.solo
        self.round = state.round
        self.asking = bool(state.requests)
        """A player's request is waiting for the Commander."""
        self.dice_are_down = isinstance(self._top, PayCost) or (
            isinstance(self._top, Exchange) and bool(self._top.enemy_dice)
        )
        """A roll is on the table, and has yet to be settled."""

    def shown(self) -> dict[str, object]:
        """Every part, by name."""
        parts = {name: getattr(self, name) for name in dir(self) if not name.startswith("_")}
        return {name: part for name, part in parts.items() if not callable(part)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FireteamView) and self.shown() == other.shown()

    def __repr__(self) -> str:
        return f"FireteamView({self.shown()})"

    @property
    def _mission(self) -> Mission | None:
        return known_mission(self._state, self._seat)

    @property
    def title(self) -> str:
        return self._mission.name if self._mission else self._state.name

    @_shared
    def phase(self) -> str:
        phases = (frame.phase(self._state) for frame in reversed(self._state.stack))
        return next(filter(None, phases))

    @property
    def afield(self) -> bool:
        """The team has set out, and has not yet come back."""
        return NarrativePlay in map(type, self._state.stack)

    @property
    def buddies_await_orders(self) -> bool:
        """A player gives the whole team its orders, and is there to do so."""
        state = self._state
        led = any(each.seat != BUDDIES.id for each in state.present)
        return state.solo and state.style.orders is Orders.TEAM and led

    @property
    def only_story(self) -> bool:
        """What is on the table is words to read, so nothing needs doing about the team yet."""
        top = self._top
        if not isinstance(top, SceneInPlay):
            return isinstance(top, ReputationChange)
        return top.stage is not SceneStage.OPEN or isinstance(
            top.scene(self._state), NarrationScene | ObjectiveScene
        )

    @property
    def guided(self) -> bool:
        return bool(self._mission and self._mission.tips)

    @property
    def reward(self) -> int | None:
        return after_action.reward(self._mission, self._state.progress) if self._mission else None

    @property
    def clock(self) -> Clock | None:
        """None if the mission keeps its clock from the players."""
        mission = self._mission
        if mission is None or not mission.clock:
            return None
        return Clock(self._state.progress.delay, mission.clock, mission.time_limit)

    @_shared
    def activity(self) -> Activity:
        state = self._state
        if state.frame(AfterActionReview):
            return Activity.REVIEW
        if state.frame(ReactionPhase):
            return Activity.REACTION
        if state.under_fire:
            return Activity.FIRE_FIGHT
        if state.casualties:
            return Activity.BLEEDING_OUT
        if state.frame(FireFight):
            return Activity.FIRE_FIGHT
        return Activity.CHECK if self.check else Activity.STORY

    @_shared
    def overview(self) -> MissionOverview | None:
        return overview(self._state, self._mission, self._seat) if self._mission else None

    @_shared
    def facings(self) -> tuple[Facing, ...]:
        return facings(self._state)

    @_shared
    def duties(self) -> tuple[DutyView, ...]:
        return duty_views(self._state)

    @_shared
    def pool(self) -> PoolView | None:
        state, top = self._state, self._top
        if not isinstance(top, RiskAssessment):
            return None
        total = add_up(state, top.setup, top.built)
        return PoolView(total, total.odds(state), names(map(state.soldier, top.built.members)))

    @property
    def present(self) -> list[Soldier]:
        """The Soldiers who are with the team, without the facts that `team` works out."""
        return self._state.present

    @_shared
    def team(self) -> tuple[SoldierView, ...]:
        """One who has been evacuated or lost is listed until they are replaced."""
        state = self._state
        listed = (
            each
            for each in state.team
            if each.status in PRESENT or Replacement(each.id) in state.stack
        )
        return tuple(map(self._soldier, listed))

    def _soldier(self, soldier: Soldier) -> SoldierView:
        state, fight = self._state, self._state.fight or NO_FIGHT
        fighting = state.under_fire and soldier.present
        move = fight.post(soldier.id).move if fighting else None
        return SoldierView(
            soldier,
            soldier.id == acting_soldier(state),
            self._posture(soldier.id) if fighting else None,
            fight.planned(move) if move else None,
            self._order(soldier.id) if fighting and fight.board else "",
        )

    def _order(self, soldier: str) -> str:
        fight = self._state.fight or NO_FIGHT
        post = fight.post(soldier)
        on_duty = [duty.job for duty in duties.assigned(self._state) if duty.soldier == soldier]
        orders = {
            **{_DUTY_WORDS[job]: True for job in on_duty},
            "covers": post.covering,
            "drives": fight.board and fight.board.driver == soldier,
            "drags": post.move and post.move.dragging,
            "moves": post.move,
            "smoke": post.smoke,
        }
        return "+".join([word for word, given in orders.items() if given][:2])

    def _posture(self, soldier: str) -> Posture:
        ground = battlefield(self._state)
        if (self._state.fight or NO_FIGHT).post(soldier).sheltered:
            return Posture.SHELTERED
        if not ground.targets(soldier):
            return Posture.OUT_OF_SIGHT
        if ground.flanker_of(soldier):
            return Posture.FLANKED
        if not ground.has_cover(soldier):
            return Posture.EXPOSED
        return Posture.FLANKING if ground.is_flanking(soldier) else Posture.IN_COVER

    @property
    def exposed(self) -> list[Soldier]:
        """Those of `team` whose posture is exposed."""
        if not self._state.under_fire:
            return []
        ground = battlefield(self._state)
        uncovered = [each for each in self._state.present if not ground.has_cover(each.id)]
        return [each for each in uncovered if self._posture(each.id) is Posture.EXPOSED]

    @property
    def at_vehicle(self) -> list[str]:
        """The ids of the Soldiers who can reach the vehicle."""
        return [each.id for each in self._state.present if at_vehicle(self._state, each)]

    @property
    def cargo(self) -> tuple[Item, ...]:
        return tuple(piece.item for piece in self._state.vehicle.cargo)

    @_shared
    def enemies(self) -> tuple[EnemyView, ...]:
        ground, present = battlefield(self._state), self._state.present
        flankers = [soldier.id for soldier in present if ground.is_flanking(soldier.id)]
        fight, known = self._state.fight or NO_FIGHT, (self._state.fight or NO_FIGHT).standing
        if fight.board:
            known = tuple([each.who for each in Grid(self._state, known=True).enemies])
        return tuple(
            EnemyView(
                fight.public_id(enemy),
                enemy.name,
                enemy.group_name,
                enemy.toughness - enemy.damage,
                enemy.toughness,
                min([ground.distance(each.id, enemy) for each in present], default=0),
                any(ground.flanks(id, enemy) for id in flankers),
                enemy.tactic if self._seat.commands else None,
                fight.board.figures[enemy.id].letter if fight.board else "",
            )
            for enemy in known
        )

    @property
    def on_a_map(self) -> bool:
        return on_a_map(self._state)

    @property
    def hardest_hit(self) -> int:
        """The Damage of the heaviest weapon in sight on the map."""
        enemies = Grid(self._state, known=True).enemies if self.on_a_map else ()
        return max([each.who.weapon.damage for each in enemies if each.who.weapon], default=1)

    @property
    def is_short_of_time(self) -> bool:
        if not self.on_a_map:
            return False
        return is_short_of_time(with_the_remembered(Grid(self._state, known=True)))

    @property
    def should_break_contact(self) -> bool:
        """A fight on a map is hopeless, as far as the team knows, and it is not driving away."""
        state = self._state
        if not (self.on_a_map and state.under_fire):
            return False
        return prospects.is_hopeless(state) and not prospects.is_escaping(state)

    @_shared
    def board(self) -> BoardView | None:
        return board_view(self._state, commands=self._seat.commands) if self.on_a_map else None

    def draft(self) -> "FireteamView | None":
        """The mission that is being prepared, for the Commander alone."""
        may_see = self._seat.commands and self._state.drafts
        return FireteamView(self._state.workbench(), self._seat) if may_see else None

    def planned_board(self, reference: str) -> BoardView | None:
        """One of the mission's maps, or the draft's, for the Commander alone."""
        if reference.startswith(DRAFT_PREFIX) and (draft := self.draft()):
            return draft.planned_board(reference.removeprefix(DRAFT_PREFIX))
        mission = self._state.mission if self._seat.commands else None
        battle_map = mission.map(reference) if mission else None
        return planned_view(mission, battle_map) if mission and battle_map else None

    def within_reach(self, soldier: Soldier, buddy: Soldier) -> bool:
        """Near enough to give aid or hand over gear."""
        return not battlefield(self._state).meters_between(soldier.id, buddy.id)

    @property
    def hidden_enemies(self) -> tuple[HiddenGroup, ...]:
        """For the Commander alone."""
        reserves = (self._state.fight or NO_FIGHT).reserves if self._seat.commands else ()
        return tuple(HiddenGroup(each.name, each.count) for each in reserves)

    @_shared
    def evac(self) -> EvacStatus | None:
        return med_evac.status(self._state)

    @_shared
    def check(self) -> str:
        """What the Commander has announced about the check in hand, if there is one."""
        top = self._top
        if isinstance(top, RiskAssessment | RollPool | PayCost) and top.pool:
            return announcement(top.setup, top.pool)
        return ""

    def own(self) -> list[Soldier]:
        """The present Soldiers that this seat gives orders to."""
        return self._state.run_by(directing(self._state, self._seat) if self.solo else self._seat)

    @property
    def refused(self) -> tuple[str, ...]:
        """The ids of the Soldiers whose request has been turned down in this scene."""
        return self._state.progress.refused

    def helpful_tools(self) -> list[Use]:
        """This seat's gear that has no other use, and would improve the pool being built."""
        state, top = self._state, self._top
        if not isinstance(top, RiskAssessment):
            return []
        pool, own = top.built, names(self.own())

        def price(*added: Use) -> float:
            return pool_odds(state, top.setup, evolve(pool, gear=pool.gear + added)).mean_price

        return [
            use
            for use in usable_gear(state, top.setup, pool)
            if use.soldier in own and use.item.uses and not use.item.is_used_by_itself
            if all(use.item != each.item for each in pool.gear) and price(use) < price()
        ]

    @_shared
    def rolled(self) -> RollView | None:
        state, check = self._state, self._top
        if not isinstance(check, PayCost):
            return None
        lead, *helpers = map(state.soldier, check.pool.members)
        return RollView(
            check.setup.stake,
            lead,
            check.dice,
            check.pips,
            check.resolution(state),
            spare_morale=sum([each.morale for each in helpers if each.present]),
            declined=check.declined,
            matters=bool(check.setup.at_risk),
        )

    @property
    def free_after_a_reroll(self) -> float:
        """The chance that the best reroll makes the check in hand a free success."""
        if not isinstance(self._top, PayCost):
            return 0.0
        rerolls = Rerolls(self._state, self._top)
        return rerolls.odds((rerolls.best_die(),)).free

    @_shared
    def shots(self) -> ExchangeView | None:
        state, top = self._state, self._top
        if not isinstance(top, Exchange) or not top.enemy_dice:
            return None
        enemy = (state.fight or NO_FIGHT).enemy(top.enemy)
        left = enemy.toughness - enemy.damage
        return ExchangeView(state.soldier(top.soldier), top.result(state), left)

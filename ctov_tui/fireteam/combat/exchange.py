"""Fire Fights: one Soldier's exchange with one enemy. The lower roll hits first."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from attrs import evolve, field, frozen

from ctov_tui.fireteam.casualties.damage import damage_preview, deal_damage
from ctov_tui.fireteam.checks.pay_cost import REROLL_PRICE, ask_faces
from ctov_tui.fireteam.combat.ammunition import reload_if_low
from ctov_tui.fireteam.combat.enemies import target_of
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Counted, Mos
from ctov_tui.fireteam.model.fight import Enemy, Fight, Stance
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import Gunner, Ties
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.stored import stored_as
from ctov_tui.kernel.words import faces, percent


def damage_of(roll: int) -> int:
    return 2 if roll == 1 else 1


@frozen
class ShooterDice:
    soldier: str
    dice: tuple[int, ...] = ()


@frozen
class ExchangeResult:
    """What the dice say, before anyone ducks."""

    dealt: int
    """Damage that the Soldiers' shot would do; 0 if it cannot hit."""
    incoming: int
    """Damage that the enemy's shot would do; 0 if it comes too late."""
    duckable: bool = False


@lru_cache(maxsize=1024)
def _verdict(
    gunner: Gunner, ties: Ties, theirs: int, can_duck: bool, ammo: tuple[int, ...], dice: Faces
) -> ExchangeResult:
    rolls = list(map(min if gunner is Gunner.LOWER_DIE else sum, dice))
    loaded = [roll for roll, own, left in zip(rolls, dice, ammo, strict=True) if sum(own) <= left]
    mine = min(loaded or rolls or [theirs + 1])
    dealt = damage_of(mine) if loaded else 0
    if mine < theirs or (mine == theirs and ties is Ties.SOLDIER):
        return ExchangeResult(dealt, 0)
    if mine == theirs and ties is Ties.NEITHER:
        return ExchangeResult(0, 0)
    at_once = mine == theirs and ties is Ties.BOTH
    return ExchangeResult(dealt, damage_of(theirs), can_duck and not at_once)


@frozen
class Exchange(Frame):
    tag = "exchange"
    soldier: str
    pause: bool = False
    """Show the dice even when there is nothing to decide."""
    enemy: str = ""
    shooters: tuple[ShooterDice, ...] = field(default=(), metadata=stored_as("bursts"))
    """The engaged Soldier's, unless they hold their fire, and a flanking Buddy's."""
    theirs: tuple[int, ...] = ()
    rerolling: int | None = None
    """Counts across the dice of all bursts."""

    def advance(self, game: Transition) -> bool:
        state, fight = game.state, game.fight
        everyone = (self.soldier, *(each.soldier for each in self.shooters))
        gone = self.enemy and not any(enemy.id == self.enemy for enemy in fight.standing)
        if gone or not state.under_fire or not all(state.soldier(id).present for id in everyone):
            game.pop()
        elif not self.enemy:
            self._take_aim(game)
        elif self.theirs and self.rerolling is None and (duck := self._obvious(state)) is not None:
            self._settle(duck, game)
        else:
            return False
        return True

    def _take_aim(self, game: Transition) -> None:
        post = game.fight.post(self.soldier)
        if self.soldier in game.state.acted or post.sheltered:
            game.pop()
            return
        enemy = target_of(game.state, self.soldier)
        assert enemy is not None
        shooters = []
        if not post.holding and _loaded(game, self.soldier):
            shooters = [self.soldier, *self._flanking_buddy(game, enemy)]
        game.state = evolve(game.state, acted=(*game.state.acted, self.soldier, *shooters[1:]))
        if post.target != enemy.id:
            game.put_post(self.soldier, evolve(game.fight.post(self.soldier), target=enemy.id))
        if shooters or not game.fight.can_duck(self.soldier):
            game.become(evolve(self, enemy=enemy.id, shooters=tuple(map(ShooterDice, shooters))))
            return
        game.pop()
        why = "" if post.holding else ", out of ammunition"
        game.log("KeptDown", f"{game.soldier(self.soldier).name} keeps down{why}.")

    def _flanking_buddy(self, game: Transition, enemy: Enemy) -> list[str]:
        for buddy in game.state.present:
            post = game.fight.post(buddy.id)
            free = buddy.id != self.soldier and buddy.id not in game.state.acted
            placed = post.flanking == enemy.group != game.fight.post(self.soldier).flanking
            if free and placed and not (post.holding or post.sheltered) and _loaded(game, buddy.id):
                return [buddy.id]
        return []

    def verdict(self, state: Campaign) -> ExchangeResult:
        return self._judge(state)(tuple(each.dice for each in self.shooters))

    def _judge(self, state: Campaign) -> Callable[[Faces], ExchangeResult]:
        """The verdict on any dice that the shooters might hold."""
        assert state.fight is not None
        ammo = tuple(state.soldier(each.soldier).ammo for each in self.shooters)
        ducking, rulings = state.fight.can_duck(self.soldier), state.rulings
        return partial(_verdict, rulings.gunner, rulings.ties, min(self.theirs), ducking, ammo)

    def _obvious(self, state: Campaign) -> bool | None:
        """Whether to duck, or None where that, or a reroll, is a real decision."""
        verdict = self.verdict(state)
        if self.pause:
            return None
        if not verdict.incoming:
            return False
        stance = (state.fight or Fight()).post(self.soldier).stance
        if verdict.duckable and (not verdict.dealt or stance is Stance.DUCK):
            return True
        if stance is Stance.TRADE:
            return False
        could_reroll = state.comradery >= REROLL_PRICE and any(self._reroll_chances(state))
        return None if verdict.duckable or could_reroll else False

    def _reroll_chances(self, state: Campaign) -> list[float]:
        """For each die, the chance that rerolling it leaves the Soldier unhit."""
        judge = self._judge(state)
        return [
            sum(not judge(self._with(index, face)).incoming for face in range(1, 7)) / 6
            for index in range(len(self._dice))
        ]

    @property
    def _dice(self) -> list[tuple[str, int]]:
        return [(each.soldier, face) for each in self.shooters for face in each.dice]

    def _with(self, index: int, face: int) -> Faces:
        """Each burst's dice, with one of them changed."""
        hands = []
        for each in self.shooters:
            dice = each.dice
            hands.append(
                (*dice[:index], face, *dice[index + 1 :]) if 0 <= index < len(dice) else dice
            )
            index -= len(dice)
        return tuple(hands)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        assert state.fight is not None
        soldier, enemy = state.soldier(self.soldier), state.fight.enemy(self.enemy)
        flanker = state.fight.flanker_of(soldier.id)
        rule = "flanking" if flanker or len(self.shooters) > 1 else "fire-fight"
        if not self.theirs:
            dice = [Dice("Commander", 2 if flanker else 1)]
            for shooter in (state.soldier(each.soldier) for each in self.shooters):
                dice.append(Dice(shooter.name, 2 if shooter.mos is Mos.GUNNER else 1))
            title = f"{soldier.name} against {enemy.name}"
            yield Ask("shots", soldier.seat, title, rule=rule, dice=dice, rolled=self._rolled)
        elif self.rerolling is not None:
            id, face = self._dice[self.rerolling]
            dice, title = [Dice(state.soldier(id).name, 1)], f"Reroll of the {face}"
            yield Ask(
                "reroll", soldier.seat, title, rule="rerolls", dice=dice, rolled=self._rerolled
            )
        elif seat.speaks_for(soldier.seat):
            verdict = self.verdict(state)
            why = ""
            if verdict.incoming:
                stuck = (
                    "flanked"
                    if flanker
                    else "a tie"
                    if state.fight.can_duck(soldier.id)
                    else "no cover"
                )
                why = ": the enemy is first" if verdict.duckable else f": {stuck}, no ducking"
            offers = list(self._choices(state, soldier, enemy, verdict))
            if seat.commands:
                form = partial(self._override, state)
                offers.append(
                    Offer("override", "Override", None, "the dice", "o", form, rule="override")
                )
            yield Ask("exchange", soldier.seat, self._shots(state) + why, offers, rule=rule)

    def _choices(
        self, state: Campaign, soldier: Soldier, enemy: Enemy, verdict: ExchangeResult
    ) -> Iterator[Offer]:
        hit = "no hit"
        if verdict.dealt:
            out = enemy.damage + verdict.dealt >= enemy.toughness
            hit = f"{enemy.name} is taken out" if out else f"deal {verdict.dealt}"
        if verdict.incoming:
            label = "Trade hits" if verdict.dealt else "Take the hit"
            detail = f"take {damage_preview(soldier, verdict.incoming)}; {hit}"
            yield Offer("trade", label, partial(self._settle, False), detail, "a")
        else:
            yield Offer("trade", "Go on", partial(self._settle, False), hit)
        if verdict.duckable:
            detail = "nobody is hit; the ammunition is spent"
            yield Offer("duck", "Duck", partial(self._settle, True), detail, "x")
        if state.comradery >= REROLL_PRICE and self.shooters:
            chances = self._reroll_chances(state)
            distinct = sorted(map(self._dice.index, set(self._dice)))
            for place, index in enumerate(sorted(distinct, key=lambda i: -chances[i])):
                id, face = self._dice[index]
                whose = "the" if id == soldier.id else f"{state.soldier(id).name}'s"
                chance = chances[index]
                gain = f"{percent(chance)} to go unhit" if chance else "it cannot avoid the hit"
                yield Offer(
                    f"reroll-{index}" if place else "reroll",
                    f"Reroll {whose} {face}",
                    partial(self._reroll, index),
                    f"{REROLL_PRICE} Comradery; {gain}",
                    "" if place else "r",
                )

    def _rolled(self, game: Transition, rolled: Faces) -> None:
        shooters = tuple(map(ShooterDice, (each.soldier for each in self.shooters), rolled[1:]))
        game.become(evolve(self, theirs=rolled[0], shooters=shooters, rerolling=None))

    def _override(self, state: Campaign, questions: Questions) -> Effect:
        hands = [("commander", "Commander's dice", self.theirs)]
        for each in self.shooters:
            label = f"{state.soldier(each.soldier).name}'s dice"
            hands.append((f"dice-{each.soldier}", label, each.dice))
        rolled = tuple(
            ask_faces(questions, id, label, dice, len(dice)) for id, label, dice in hands
        )

        def change(game: Transition) -> None:
            self._rolled(game, rolled)
            dice = f"{' & '.join(map(faces, rolled[1:])) or 'nothing'} v {faces(rolled[0])}"
            game.log("Overridden", f"The Commander sets the dice to {dice}.", Tone.ASIDE)

        return change

    def _reroll(self, index: int, game: Transition) -> None:
        game.spend(REROLL_PRICE)
        game.become(evolve(self, rerolling=index))

    def _rerolled(self, game: Transition, rolled: Faces) -> None:
        assert self.rerolling is not None
        change = f"{self._dice[self.rerolling][1]} -> {rolled[0][0]}"
        game.log("Rerolled", f"Reroll ({REROLL_PRICE} Comradery): {change}.")
        self._rolled(game, (self.theirs, *self._with(self.rerolling, rolled[0][0])))

    def _shots(self, state: Campaign) -> str:
        assert state.fight is not None
        join = "+" if state.rulings.gunner is Gunner.SUM else "/"
        ours = " & ".join(
            f"{state.soldier(each.soldier).name} [{join.join(map(str, each.dice))}]"
            for each in self.shooters
        )
        theirs = f"{state.fight.enemy(self.enemy).name} [{'/'.join(map(str, self.theirs))}]"
        return f"{ours or state.soldier(self.soldier).name + ' (not firing)'} v {theirs}"

    def _settle(self, duck: bool, game: Transition) -> None:
        state, verdict = game.state, self.verdict(game.state)
        enemy, results, tone = game.fight.enemy(self.enemy), [], Tone.PLAIN
        dealt, taken = (0, 0) if duck else (verdict.dealt, verdict.incoming)
        if duck:
            results.append("ducks")
        if taken:
            results.append(f"takes {taken}")
        if dealt:
            out = enemy.damage + dealt >= enemy.toughness
            results.append("enemy down" if out else f"deals {dealt}")
            tone = Tone.GOOD if out else tone
            game.put_enemy(
                evolve(
                    game.fight.enemy(enemy.id), damage=min(enemy.toughness, enemy.damage + dealt)
                )
            )
        for each in self.shooters:
            shooter = state.soldier(each.soldier)
            game.put_soldier(
                evolve(game.soldier(shooter.id), ammo=max(0, shooter.ammo - sum(each.dice)))
            )
            if sum(each.dice) > shooter.ammo:
                results.append(f"{shooter.name} runs dry")
        game.pop()
        game.log("ShotsExchanged", f"{self._shots(state)}: {', '.join(results) or 'no hit'}.", tone)
        for each in self.shooters:
            had = state.soldier(each.soldier).ammo
            game.tally(Counted.AMMUNITION, each.soldier, min(had, sum(each.dice)))
        game.tally(Counted.TAKEDOWN, self.soldier, enemy.damage + dealt >= enemy.toughness)
        for each in self.shooters:
            shooter = game.soldier(each.soldier)
            game.tally(
                Counted.EMPTIED, shooter.id, not (shooter.ammo or shooter.has(shooter.refill))
            )
        if taken:
            deal_damage(game, self.soldier, taken)


def _loaded(game: Transition, id: str) -> bool:
    reload_if_low(game, id)
    return game.soldier(id).ammo > 0

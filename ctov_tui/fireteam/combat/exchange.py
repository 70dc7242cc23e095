"""Fire Fights and Flanking: one Soldier's exchange of fire with one enemy."""

from collections.abc import Iterator
from functools import partial

from attrs import field, frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.casualties.damage import damage_preview, deal_damage
from ctov_tui.fireteam.checks.rerolls import REROLL_PRICE, ask_faces
from ctov_tui.fireteam.combat.ammunition import reload_if_low, spend_bullets
from ctov_tui.fireteam.combat.shots import (
    NEVER_FIRST,
    ExchangeResult,
    damage_of,
    judge,
    reroll_chances,
    with_face,
)
from ctov_tui.fireteam.events.checks import Rerolled
from ctov_tui.fireteam.events.combat import KeptDown
from ctov_tui.fireteam.events.exchange import ExchangeDice, ShotsExchanged
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import MOST_ENEMY_DICE
from ctov_tui.fireteam.model.fight import NO_FIGHT, Enemy, Stance
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import Gunner, MassedFire
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.lazy import LazyList
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.stored import stored_as
from ctov_tui.kernel.words import faces, percent


@frozen
class ShooterDice:
    soldier: str
    dice: tuple[int, ...] = ()


@frozen
class Exchange(Frame):
    """It goes through three steps: take aim, roll, and then duck, reroll or trade hits."""

    tag = "exchange"
    soldier: str
    pause: bool = False
    """Show the dice even when there is nothing to decide."""
    enemy: str = ""
    """Empty until the Soldier has taken aim."""
    shooters: tuple[ShooterDice, ...] = field(default=(), metadata=stored_as("bursts"))
    """The Soldier, unless they hold their fire, and any Buddy who has the enemy's flank."""
    enemy_dice: tuple[int, ...] = field(default=(), metadata=stored_as("theirs"))
    """Empty until the dice are rolled."""
    rerolling: int | None = None
    """Which die is being rerolled, counting through all the shooters' dice."""

    def is_obsolete(self, state: Campaign) -> bool:
        fight = state.fight or NO_FIGHT
        if not fight.standing or not state.soldier(self.soldier).present:
            return True
        targets = battlefield(state).targets(self.soldier) if self.enemy else ()
        if self.enemy and self.enemy not in [enemy.id for enemy in targets]:
            return True  # The Commander has taken it out, or put it out of sight.
        buddies = self.shooters[1:]
        return bool(buddies) and not all(state.soldier(each.soldier).present for each in buddies)

    def advance(self, game: Transition) -> bool:
        if not self.enemy:
            self._take_aim(game)
            return True
        if not self.enemy_dice or self.rerolling is not None:
            return False
        result = self.result(game.state)
        duck = self._obvious_answer(game.state, result)
        if duck is not None:
            self._settle(result, duck, game)
        return duck is not None

    def _take_aim(self, game: Transition) -> None:
        post = game.fight.post(self.soldier)
        game.pop()
        if self.soldier in game.fight.exchanged or post.sheltered:
            return
        # A Soldier who has used their action is still fired on, and may only duck (ruling 19).
        busy, shooters = self.soldier in game.state.acted, []
        enemy = None if busy or post.holding else battlefield(game.state).target_of(self.soldier)
        if enemy and _can_fire(game, self.soldier):
            if post.target != enemy.id:
                game.put_post(self.soldier, evolve(post, target=enemy.id))
            shooters = [self.soldier, *self._flanking_buddy(game, enemy)]
        acted = dict.fromkeys((*game.state.acted, self.soldier, *shooters))
        fight = evolve(game.fight, exchanged=(*game.fight.exchanged, self.soldier))
        game.state = evolve(game.state, acted=tuple(acted), fight=fight)
        if enemy and shooters:
            game.push(evolve(self, enemy=enemy.id, shooters=tuple(map(ShooterDice, shooters))))
            return
        ground = battlefield(game.state)
        attackers = ground.attackers(self.soldier)
        if attackers and not ground.can_duck(self.soldier):
            game.push(evolve(self, enemy=attackers[0].id))
        elif attackers and not busy:
            game.emit(KeptDown(game.soldier(self.soldier), by_order=post.holding))
            ground.note_exchange(game, self.soldier, ducked=True, absorbed=0)

    def _flanking_buddy(self, game: Transition, enemy: Enemy) -> list[str]:
        """One Buddy who fires from the enemy's flank while this Soldier holds its front."""
        ground = battlefield(game.state)
        if ground.flanks(self.soldier, enemy):
            return []
        for buddy in game.state.team:
            if ground.flanks(buddy.id, enemy) and buddy.present:
                post = game.fight.post(buddy.id)
                free = buddy.id not in game.state.acted and not (post.holding or post.sheltered)
                if free and _can_fire(game, buddy.id):
                    return [buddy.id]
        return []

    def result(self, state: Campaign) -> ExchangeResult:
        rulings, ground = state.rulings, battlefield(state)
        attackers, can_duck = ground.attackers(self.soldier), ground.can_duck(self.soldier)
        enemy_roll = min(self.enemy_dice) if attackers else NEVER_FIRST
        ammo = self._ammo(state)
        hits = tuple([state.soldier(each.soldier).weapon.damage for each in self.shooters])
        result = judge(rulings.gunner, rulings.ties, enemy_roll, can_duck, ammo, self._dice, hits)
        if not attackers:
            return evolve(result, incoming=0, duckable=False, unanswered=True)
        if result.incoming and attackers[0].weapon:
            return evolve(result, incoming=damage_of(enemy_roll, attackers[0].weapon))
        return result

    @property
    def _dice(self) -> Faces:
        return tuple([each.dice for each in self.shooters])

    def _ammo(self, state: Campaign) -> tuple[int, ...]:
        """Any more bullets than the dice could use make no difference to the result."""
        return tuple(
            [min(state.soldier(each.soldier).ammo, 6 * len(each.dice)) for each in self.shooters]
        )

    def _obvious_answer(self, state: Campaign, result: ExchangeResult) -> bool | None:
        """Whether to duck, or None if ducking or a reroll is a real decision."""
        if self.pause:
            return None
        if not result.incoming:
            return False
        stance = (state.fight or NO_FIGHT).post(self.soldier).stance
        if result.duckable and (not result.dealt or stance is Stance.DUCK):
            return True
        if stance is Stance.TRADE:
            return False
        if result.duckable:
            return None
        could_reroll = state.comradery >= REROLL_PRICE and any(self._reroll_chances(state))
        return None if could_reroll else False

    def _reroll_chances(self, state: Campaign) -> tuple[float, ...]:
        rulings, enemy_roll = state.rulings, min(self.enemy_dice)
        return reroll_chances(
            rulings.gunner, rulings.ties, enemy_roll, self._ammo(state), self._dice
        )

    @property
    def _each_die(self) -> list[tuple[str, int]]:
        """Every die of the shooters, as whose it is and its face."""
        return [(each.soldier, face) for each in self.shooters for face in each.dice]

    def _as_rolled(self, state: Campaign, result: ExchangeResult) -> ExchangeDice:
        enemy = (state.fight or NO_FIGHT).enemy(self.enemy)
        attackers = battlefield(state).attackers(self.soldier)
        return ExchangeDice(
            state.soldier(self.soldier),
            [(state.soldier(each.soldier), each.dice) for each in self.shooters],
            enemy,
            attackers[0] if attackers and enemy not in attackers else enemy,
            self.enemy_dice,
            result,
        )

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        soldier, enemy = state.soldier(self.soldier), (state.fight or NO_FIGHT).enemy(self.enemy)
        flanked = battlefield(state).flanker_of(soldier.id) is not None
        rule = "flanking" if flanked or len(self.shooters) > 1 else "fire-fight"
        if not self.enemy_dice:
            dice = [Dice("Commander", enemy_dice(state, soldier.id))]
            for each in self.shooters:
                shooter = state.soldier(each.soldier)
                alone = len(self.shooters) == 1
                dice.append(Dice(shooter.name, shooter.weapon.dice if alone else 1))
            title = f"{soldier.name} against {enemy.name}: the lower roll fires first"
            yield Ask("shots", soldier.seat, title, rule=rule, dice=dice, rolled=self._rolled)
        elif self.rerolling is not None:
            id, face = self._each_die[self.rerolling]
            name = state.soldier(id).name
            dice, title = [Dice(name, 1)], f"{name} rerolls a {face}"
            yield Ask(
                "reroll", soldier.seat, title, rule="rerolls", dice=dice, rolled=self._rerolled
            )
        elif seat.speaks_for(soldier.seat):
            result = self.result(state)
            rolled = self._as_rolled(state, result)
            title = rolled.who_is_first() + _why_no_ducking(state, soldier, result, flanked)
            lines = LazyList(rolled.several_dice(summed=state.rulings.gunner is Gunner.SUM))
            offers = LazyList(self._choices(state, seat, enemy, result))
            yield Ask("exchange", soldier.seat, title, offers, lines, rule)

    def _choices(
        self, state: Campaign, seat: Seat, enemy: Enemy, result: ExchangeResult
    ) -> Iterator[Offer]:
        hit = f"{enemy.name} is not hit"
        if result.dealt:
            out = enemy.damage + result.dealt >= enemy.toughness
            hit = (
                f"{enemy.name} is taken out" if out else f"{enemy.name} takes {result.dealt} Damage"
            )
        if result.incoming:
            label = "Trade hits" if result.dealt else "Take the hit"
            detail = f"{damage_preview(state.soldier(self.soldier), result.incoming)}; {hit}"
            yield Offer("trade", label, partial(self._settle, result, False), detail, "a")
        else:
            yield Offer("trade", "Go on", partial(self._settle, result, False), hit)
        if result.duckable:
            detail = f"nobody is hit{'; the bullets are still used' if self.shooters else ''}"
            yield Offer("duck", "Duck", partial(self._settle, result, True), detail, "x")
        if state.comradery >= REROLL_PRICE:
            yield from self._reroll_offers(state, result)
        if seat.commands:
            form = partial(self._ask_override, state)
            yield Offer("override", "Override", None, "change the dice", "o", form, rule="override")

    def _reroll_offers(self, state: Campaign, result: ExchangeResult) -> Iterator[Offer]:
        """One for each different die. The most promising comes first, and has the key."""
        chances, dice = self._reroll_chances(state), self._each_die
        different = [index for index, die in enumerate(dice) if dice.index(die) == index]
        for place, index in enumerate(sorted(different, key=lambda index: -chances[index])):
            (id, face), chance = dice[index], chances[index]
            whose = "the" if id == self.soldier else f"{state.soldier(id).name}'s"
            yield Offer(
                f"reroll-{index}" if place else "reroll",
                f"Reroll {whose} {face}",
                partial(self._reroll, index),
                f"{REROLL_PRICE} Comradery; {_reroll_prospect(result, chance)}",
                "" if place else "r",
            )

    def _rolled(self, game: Transition, rolled: Faces) -> None:
        shooters = map(ShooterDice, [each.soldier for each in self.shooters], rolled[1:])
        game.become(evolve(self, enemy_dice=rolled[0], shooters=tuple(shooters), rerolling=None))

    def _ask_override(self, state: Campaign, questions: Questions) -> Effect:
        hands = [("commander", "Commander's dice", self.enemy_dice)]
        for each in self.shooters:
            label = f"{state.soldier(each.soldier).name}'s dice"
            hands.append((f"dice-{each.soldier}", label, each.dice))
        rolled = tuple(
            ask_faces(questions, id, label, dice, len(dice)) for id, label, dice in hands
        )

        def change(game: Transition) -> None:
            self._rolled(game, rolled)
            dice = f"{' and '.join(map(faces, rolled[1:])) or 'nothing'} against {faces(rolled[0])}"
            game.log("Overridden", f"The Commander sets the dice to {dice}.", Tone.ASIDE)

        return change

    def _reroll(self, index: int, game: Transition) -> None:
        game.spend(REROLL_PRICE)
        game.become(evolve(self, rerolling=index))

    def _rerolled(self, game: Transition, rolled: Faces) -> None:
        assert self.rerolling is not None
        (_, old), new = self._each_die[self.rerolling], rolled[0][0]
        game.emit(Rerolled([old], [new], REROLL_PRICE))
        self._rolled(game, (self.enemy_dice, *with_face(self._dice, self.rerolling, new)))

    def _settle(self, result: ExchangeResult, duck: bool, game: Transition) -> None:
        dice = self._as_rolled(game.state, result)
        dealt, taken = (0, 0) if duck else (result.dealt, result.incoming)
        game.pop()
        game.emit(ShotsExchanged(dice, duck, taken, dealt))
        if dealt:
            game.put_enemy(dice.enemy.hit_for(dealt))
        for each in self.shooters:
            spend_bullets(game, each.soldier, sum(each.dice))
        for buddy in self.shooters[1:]:
            # That enemy has had its shot, and not at the Buddy.
            game.put_post(buddy.soldier, evolve(game.fight.post(buddy.soldier), target=""))
        absorbed = result.incoming if duck else 0
        battlefield(game.state).note_exchange(game, self.soldier, ducked=duck, absorbed=absorbed)
        if taken:
            deal_damage(game, self.soldier, taken)


def enemy_dice(state: Campaign, soldier: str) -> int:
    """The Commander's dice in this Soldier's exchange, of which the lowest counts."""
    ground = battlefield(state)
    massed = state.rulings.massed_fire is MassedFire.ON
    attackers = ground.attackers(soldier)[: None if massed else 1]
    dice = sum([each.weapon.dice if each.weapon else 1 for each in attackers])
    if len(attackers) < 2 and ground.flanker_of(soldier):
        dice += 1
    return max(1, min(dice, MOST_ENEMY_DICE))


def _why_no_ducking(
    state: Campaign, soldier: Soldier, result: ExchangeResult, flanked: bool
) -> str:
    if not result.incoming or result.duckable:
        return ""
    if flanked:
        return f". {soldier.name} is flanked, and cannot duck"
    if battlefield(state).can_duck(soldier.id):
        return ". There is no time to duck"
    return f". {soldier.name} has no cover, and cannot duck"


def _reroll_prospect(result: ExchangeResult, unhit: float) -> str:
    if result.incoming:
        return f"{percent(unhit)} to avoid the hit" if unhit else "it cannot avoid the hit"
    return f"{percent(1 - unhit)} to be hit after all" if unhit < 1 else "no risk of being hit"


def _can_fire(game: Transition, id: str) -> bool:
    """After reloading, if they need to and can."""
    reload_if_low(game, id)
    return game.soldier(id).ammo > 0

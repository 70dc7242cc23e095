"""Getting Morale back and Damage off: Comradery, Critical Victories and the leader's gift."""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.casualties.damage import heal
from ctov_tui.fireteam.checks.comradery import earn_by, would_earn
from ctov_tui.fireteam.events.casualties import ComraderySpent, MoraleDonated, Recovered
from ctov_tui.fireteam.model.campaign import Campaign, Deed
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import CriticalRecovery, DonationPoint
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import count

RECOVERY_PRICE = 3
MORALE, DAMAGE = "morale", "damage"


def needs(soldier: Soldier) -> dict[str, str]:
    """The stats that recovery could improve."""
    stats = {}
    if soldier.morale < soldier.max_morale:
        stats[MORALE] = f"Morale ({soldier.morale} of {soldier.max_morale})"
    if soldier.damage:
        stats[DAMAGE] = f"Damage ({soldier.damage} taken)"
    return stats


def recover_by_comradery(game: Transition, id: str, stat: str) -> None:
    game.spend(RECOVERY_PRICE)
    game.emit(ComraderySpent(RECOVERY_PRICE, game.soldier(id)))
    game.push(Recovery(id, 1, stat))


def critical_dice(state: Campaign, soldier: Soldier) -> int:
    """The dice that they would recover by for leading an Above and Beyond."""
    if not needs(soldier):
        return 0
    if soldier.mos.leader:
        return 2
    return 1 if state.rulings.critical_recovery is CriticalRecovery.EVERYONE else 0


def recover_by_critical(game: Transition, id: str) -> None:
    if dice := critical_dice(game.state, game.soldier(id)):
        game.push(Recovery(id, dice))


def most_to_donate(leader: Soldier, receiver: Soldier) -> int:
    if not leader.mos.leader or leader.id == receiver.id:
        return 0
    return max(0, min(leader.morale, receiver.max_morale - receiver.morale))


def donation_earns(state: Campaign, receiver: Soldier) -> bool:
    counts = receiver.morale == 0 or state.rulings.donation_point is DonationPoint.ALWAYS
    return counts and would_earn(state, Deed.DONATION)


def donate(game: Transition, leader_id: str, receiver_id: str, amount: int) -> None:
    leader, receiver = game.soldier(leader_id), game.soldier(receiver_id)
    game.put_soldier(evolve(leader, morale=leader.morale - amount))
    game.put_soldier(evolve(receiver, morale=receiver.morale + amount))
    game.emit(MoraleDonated(leader, receiver, amount))
    if donation_earns(game.state, receiver):
        earn_by(game, Deed.DONATION, f"the Team Leader gave Morale to {receiver.name}")


@frozen
class Recovery(Frame):
    """Roll, then spread the points over `stat` or, with none named, over both."""

    tag = "recovery"
    soldier: str
    dice: int
    stat: str = ""
    points: int = 0
    """What was rolled; 0 until then."""

    def _splits(self, soldier: Soldier) -> list[tuple[int, int]]:
        """Each (Morale, Damage) that wastes no point."""
        morale = 0 if self.stat == DAMAGE else max(0, soldier.max_morale - soldier.morale)
        damage = 0 if self.stat == MORALE else soldier.damage
        usable = min(self.points, morale + damage)
        splits = ((usable - healed, healed) for healed in range(min(damage, usable) + 1))
        return [split for split in splits if split[0] <= morale]

    def advance(self, game: Transition) -> bool:
        splits = self._splits(game.soldier(self.soldier))
        if not self.points or len(splits) > 1:
            return False
        self._recover(*splits[0])(game)
        return True

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        soldier = state.soldier(self.soldier)
        rule = "comradery" if self.stat else "critical-victory"
        if not self.points:
            title, dice = f"{soldier.name} rolls to recover", [Dice(soldier.name, self.dice)]
            yield Ask("recover", soldier.seat, title, rule=rule, dice=dice, rolled=self._rolled)
            return
        offers = [
            Offer(
                f"damage-{damage}",
                _split_label(morale, damage),
                self._recover(morale, damage),
                f"leaves {soldier.morale + morale} Morale and {soldier.damage - damage} Damage",
            )
            for morale, damage in self._splits(soldier)
        ]
        title = f"{soldier.name} recovers {count(self.points, 'point')}. How are they used?"
        yield Ask("split-recovery", soldier.seat, title, offers, rule=rule)

    def _rolled(self, game: Transition, faces: Faces) -> None:
        game.become(evolve(self, points=sum(faces[0])))

    def _recover(self, morale: int, damage: int) -> Effect:
        def recover(game: Transition) -> None:
            game.pop()
            soldier = game.soldier(self.soldier)
            game.put_soldier(evolve(soldier, morale=soldier.morale + morale))
            heal(game, soldier.id, damage)
            game.emit(Recovered(soldier, self.points, morale, damage))

        return recover


def _split_label(morale: int, damage: int) -> str:
    if not morale:
        return f"Heal {damage} Damage"
    return f"Regain {morale} Morale" + (f" and heal {damage} Damage" if damage else "")

"""A game played through the public engine, with scripted dice."""

from attrs import astuple, evolve

from ctov_tui.fireteam.campaign.war_room import MissionFile
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.gear import issue
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.rulings import BY_THE_BOOK
from ctov_tui.fireteam.validation import beyond_the_rules, validate
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.ui.plain.telling import section_lines

ANA, BEN = Seat("ana", Role.SOLDIER, "Ana"), Seat("ben", Role.SOLDIER, "Ben")
GUEST = Seat("guest", Role.SPECTATOR, "Guest")
TEAM = ("leader", "gunner", "medic", "commo")


def mission(**parts):
    return Mission(name="Test", type=MissionType.ESCORT, **parts)


class Game:
    """A ready team, in the field. Each Soldier's id is their job."""

    def __init__(self, written=None, team=TEAM, *, afield=True, **rulings):
        chosen = {name: type(getattr(BY_THE_BOOK, name))(v) for name, v in rulings.items()}
        state = new_campaign("Test", evolve(BY_THE_BOOK, **chosen), written or mission())
        named = (evolve(each, id=id) for each, id in zip(state.team, TEAM, strict=True))
        self.state = evolve(state, team=tuple(each for each in named if each.id in team))
        self.engine, self.events, self.memory = Fireteam(), [], Memory()
        self.engine.memory = lambda: self.memory
        self.do("agree").do("go")
        if afield:
            (self if self.state.progress.briefed else self.do("brief")).do("go")

    def __getitem__(self, id):
        return self.state.soldier(id)

    def set(self, id=None, **changes):
        if "gear" in changes:
            changes["gear"] = issue(
                BOOK.find(Item, e) if isinstance(e, str) else e for e in changes["gear"]
            )
        if id:
            team = (evolve(each, **changes) if each.id == id else each for each in self.state.team)
            changes = {"team": tuple(team)}
        self.state = evolve(self.state, **changes)
        return self

    def prompt(self, seat=COMMANDER):
        return self.engine.prompts(self.state, seat)[0]

    def options(self, seat=COMMANDER):
        return {option.id: option for option in self.prompt(seat).options}

    @property
    def kind(self):
        return self.prompt().kind

    @property
    def dice(self):
        return [each.count for each in self.prompt().dice]

    def apply(self, command, seat=COMMANDER):
        applied = self.engine.apply(self.state, seat, command)
        self.state = applied.state
        self.events += applied.events
        for _, record in applied.records:
            self.memory.add(record)
        assert [*validate(self.state), *beyond_the_rules(self.state)] == []
        return self

    def do(self, option, value=None, seat=COMMANDER, **values):
        values = _typed(values if value is None else {"value": value})
        return self.apply(Command(option, self.prompt(seat).id, values), seat)

    def act(self, action, seat=COMMANDER, **values):
        return self.apply(Command(action, values=_typed(values)), seat)

    def roll(self, *hands):
        """The Commander's dice come first. The last face of a hand fills it out."""
        padded = (str(h).ljust(n, str(h)[-1]) for h, n in zip(hands, self.dice, strict=True))
        return self.apply(Roll(self.prompt().id, tuple(tuple(map(int, h)) for h in padded)))

    def check(self, lead="medic", skill="discipline", **values):
        """With the usual support, three Buddies bring the pool to four dice."""
        return self.act("check", lead=lead, skill=skill, **values)

    def cost(self, cost, **values):
        """A High check, rolled to that Cost."""
        return self.check(**values).do("roll").roll("6" * cost + "1" * (4 - cost), 2)

    def fight(self, **values):
        return self.act("fight", **{"count": 2, "arrival": "quiet", **values})

    def shoot(self, *hands, who="leader"):
        return self.do("one", who=who).roll(*hands)

    def win(self):
        return self.do("roll").roll(1, 6).do("succeed")

    def fail(self):
        return self.do("roll").roll(6, 1).do("defeat")

    def bleed(self, who="gunner"):
        return self.act("wound", who=who, what="bleed")

    def log(self, seat=COMMANDER):
        return "\n".join(event.text for event in self.events if event.reaches(seat))

    @property
    def top(self):
        return self.state.stack[-1]

    def view(self, seat=COMMANDER):
        return self.engine.view(self.state, seat)

    def kinds(self, seat=COMMANDER):
        return [prompt.kind for prompt in self.engine.prompts(self.state, seat)]

    def actions(self, seat=COMMANDER):
        return {action.id for action in self.engine.actions(self.state, seat)}

    def choices(self, dial, seat=COMMANDER):
        return [choice.value for choice in self.options(seat)[dial].choices]

    def form(self, id, seat=COMMANDER, **values):
        """The form of the prompt's option with that id or, if there is none, of the action."""
        asked = self.kinds(seat) and id in self.options(seat)
        command = Command(id, self.prompt(seat).id if asked else "", _typed(values))
        return self.engine.form(self.state, seat, command)

    def fields(self, id, seat=COMMANDER, **values):
        return {field.id: field for field in self.form(id, seat, **values).fields}

    def picks(self, id, field, seat=COMMANDER, **values):
        return [choice.value for choice in self.fields(id, seat, **values)[field].choices]

    def gear(self, id):
        return [piece.item.id for piece in self[id].gear]

    def post(self, id):
        return self.state.fight.post(id)

    def enemy(self, id="e1"):
        return self.state.fight.enemy(id)

    def set_post(self, id, **changes):
        posts = self.state.fight.posts | {id: evolve(self.post(id), **changes)}
        return self.set(fight=evolve(self.state.fight, posts=posts))

    def set_enemy(self, id, **changes):
        fight = self.state.fight
        enemies = (evolve(each, **changes) if each.id == id else each for each in fight.enemies)
        return self.set(fight=evolve(fight, enemies=tuple(enemies)))

    def quiet_round(self):
        """A round in which every Soldier fires first, and deals 1 Damage."""
        self.do("roll")
        while self.kind == "shots":
            self.roll(6, *(2 if count == 1 else 1 for count in self.dice[1:]))
        return self

    def page(self, name, seat=COMMANDER):
        return "\n".join(section_lines(self.engine.page(self.state, seat, name)))

    def go_solo(self):
        """One step at a time, so that a test can look at each."""
        return self.act("solo", pace="stepwise", orders="proposed")

    def go_home(self):
        """Through the review and downtime, to the base."""
        self.act("end").do("award")
        while self.kind == "reputation":
            self.do("tell")
        self.do("close")
        return self.do(next(iter(self.options())))

    def set_out_on(self, written):
        self.engine.shelf = lambda: [MissionFile("next", "", written)]
        self.do("mission").do("mission-next")
        return (self if self.state.progress.briefed else self.do("brief")).do("go")

    def logged(self, kind):
        return [event.text for event in self.events if event.kind == kind]

    def tallies(self, counted):
        return [each[1:] for each in _tallies(self.events) if each[0] == counted]


def _tallies(events):
    return [astuple(tally) for event in events for tally in event.tallies]


def _typed(values):
    return {key.replace("_", "-"): str(value) for key, value in values.items()}


def outcome(game, who="leader"):
    """Damage dealt, Damage taken and rounds left."""
    return sum(each.damage for each in game.state.fight.enemies), game[who].damage, game[who].ammo


def landed(game):
    return game.bleed().act("evac", ruling="eta", eta=0).do("roll")


def seated(*written, **options):
    """Ana plays the leader, and Ben the gunner."""
    return Game(*written, **options).set("leader", seat="ana").set("gunner", seat="ben")


def alone(*written, **options):
    """Solo play, in which the player has the leader."""
    return Game(*written, **options).go_solo()

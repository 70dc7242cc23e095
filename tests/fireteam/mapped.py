"""Fights on small hand-drawn maps, played through the public engine.

In a picture, L, G, M and C are the team, a small letter is an enemy, a digit is an ally, and V is
the top left of the vehicle. All of them stand on plain ground.
"""

from textwrap import dedent

from attrs import evolve

from ctov_tui.fireteam.model.battle_map import GROUND, BattleMap, Placement
from ctov_tui.fireteam.model.enums import Tactic
from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.fireteam.model.scenes import AllyGroup, Branch, CombatScene
from ctov_tui.fireteam.views.board import Piece
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.squares import Square
from tests.fireteam.game import TEAM, Game, mission

TOUGH = 20
"""Enough for an enemy to outlast any test."""
_SOLDIERS = dict(zip("LGMC", TEAM, strict=True))


def _group(id, tactic="hold", **numbers):
    return EnemyGroup(id=id, tactic=Tactic(tactic), **{"name": "Foe", "toughness": TOUGH} | numbers)


def drawn(picture, *, foes=None, allies=2, **parts):
    """A mission of one fight, and its team. `foes` has the numbers of any enemy, by its mark."""
    rows = dedent(picture).split()
    marks = {
        c: Square(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c.isalnum()
    }
    team = {id: marks[mark] for mark, id in _SOLDIERS.items() if mark in marks}
    enemies = sorted(filter(str.islower, marks))
    friends = tuple(marks[mark] for mark in sorted(filter(str.isdigit, marks)))
    groups = tuple(_group(mark, **(foes or {}).get(mark, {})) for mark in enemies)
    battle_map = BattleMap(
        name="Field",
        id="field",
        grid="\n".join("".join(GROUND if c.isalnum() else c for c in row) for row in rows),
        team=tuple(team.values()),
        enemies=tuple(Placement(group=mark, at=(marks[mark],)) for mark in enemies),
        allies=friends,
        vehicle=marks.get("V"),
    )
    scene = CombatScene(
        id="fight",
        enemies=tuple(enemies),
        map="field",
        allies=(AllyGroup(name="Guard", count=len(friends), toughness=allies),) if friends else (),
        success=Branch(set=("won",)),
        defeat=Branch(set=("lost",)),
        through=Branch(set=("through",)),
    )
    return mission(enemies=groups, maps=(battle_map,), scenes=(scene,), **parts), tuple(team)


class MapGame(Game):
    """Enemies have the ids e1, e2 and so on, in the order of their marks."""

    def __init__(self, picture, *, foes=None, allies=2, react=False, before=None, **rulings):
        super().__init__(*drawn(picture, foes=foes, allies=allies), **rulings)
        if before:
            before(self)
        self.do("go")
        if self.kind == "reaction" and not react:
            self.do("who", who="")

    @property
    def board(self):
        return self.state.fight.board

    def at(self, id):
        return self.board.soldiers.get(id) or self.board.figures[id].square

    def order(self, option, square, seat=COMMANDER, **values):
        return self.do(option, seat=seat, **on(square), **values)

    def move(self, who, square):
        return self.order("move", square, who=who)

    def preview(self, option, square, seat=COMMANDER, **values):
        return self.form(option, seat, **on(square), **values)

    def place(self, who, square):
        return self.act("place", who=f"soldier {who}" if who in TEAM else who, **on(square))

    def paint(self, terrain, square):
        return self.act("paint", terrain=terrain, **on(square))

    def set_board(self, **changes):
        return self.set(fight=evolve(self.state.fight, board=evolve(self.board, **changes)))

    def set_figure(self, id, **changes):
        figures = self.board.figures
        return self.set_board(figures=figures | {id: evolve(figures[id], **changes)})

    def hold_fire(self, *soldiers):
        for id in soldiers:
            self.do(f"target-{id}", "-")
        return self

    def win(self):
        """A small team's pool may be too short to succeed without paying."""
        self.do("roll").roll(1, 6)
        return self.do("succeed" if "succeed" in self.options() else "pay")

    def finish_round(self):
        """Every check is won, the team always fires first for 1 Damage, and nerves hold."""
        while self.state.fight and self.kind not in ("round", "evac-round"):
            if self.kind == "pool":
                self.win()
            elif self.kind in ("shots", "ally", "nerve", "eta"):
                self.roll(6, *[2] * (len(self.dice) - 1))
            else:
                self.do(self.prompt().options[0].id)
        return self

    def round(self):
        return self.do("roll").finish_round()

    def posture(self, id="leader"):
        return next(each.posture for each in self.view().team if each.soldier.id == id)

    def tokens(self, piece=Piece.ENEMY, seat=COMMANDER):
        return [each.square for each in self.view(seat).board.tokens if each.piece is piece]


def on(square):
    """The values that name a square in a form."""
    return {"where": "square", "square": "{},{}".format(*square)}


def lane(row, **options):
    """One row to move about on. An enemy who is walled off below it keeps the fight going."""
    return MapGame(f"{row}\n{'#' * len(row)}\na", **options)

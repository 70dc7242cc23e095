"""Views as sentences, for a reader who cannot see a table's columns."""

from collections.abc import Iterator

from ctov_tui.fireteam.events.battle_map import weapon_words
from ctov_tui.fireteam.events.casualties import med_evac_words
from ctov_tui.fireteam.maps.sight import SMOKE
from ctov_tui.fireteam.views.board import BoardView, Piece
from ctov_tui.fireteam.views.parts import RollView
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import count, faces, listing
from ctov_tui.table.session import SeatView
from ctov_tui.ui.wording import narration, status


def standing(seat_view: SeatView[FireteamView]) -> Iterator[str]:
    """One fact a line, so that only those that have changed need be said again."""
    view = seat_view.view
    yield f"{view.title}: {view.phase}."
    yield f"{', '.join(status.totals(view))}."
    for member in view.team:
        soldier = member.soldier
        facts = (
            f"Damage {soldier.damage} of {soldier.threshold}",
            f"Morale {soldier.morale} of {soldier.max_morale}",
            count(soldier.ammo, "bullet"),
            *status.alarms(member),
            *status.remarks(member),
        )
        yield f"{soldier.title}, {soldier.mos.label}: {', '.join(facts)}."
    if view.board:
        yield from _on_the_map(view.board)
    elif view.enemies:
        enemies = (f"{e.name} at {e.meters} m, {status.damage_to_go(e)}" for e in view.enemies)
        yield f"Enemies: {'; '.join(enemies)}."
    if view.enemies:
        names, foes = ({s.id: s.name for s in view.present}, {e.id: e.name for e in view.enemies})
        facing = [
            f"{names[f.soldier]} faces {foes[f.target]}" for f in view.facings if f.target in foes
        ]
        if facing:
            yield f"{'; '.join(facing)}."
    if view.evac:
        yield f"{med_evac_words(view.evac)}."
    if view.hidden_enemies:
        yield f"{status.hidden_enemies(view)}."
    if seat_view.attendance:
        yield narration.presence(seat_view.attendance, 400)
        yield f"{narration.waiting(seat_view.attendance)}."


def _on_the_map(board: BoardView) -> Iterator[str]:
    """Each figure, by its way from the nearest Soldier."""
    team = {each.id: each for each in board.tokens if each.piece is Piece.SOLDIER}
    places = "; ".join(f"{each.name} at {each.square}" for each in team.values())
    yield f"{board.name}, by column and row: {places}."
    for token in board.tokens if team else ():
        near = min(team.values(), key=lambda each: each.square.distance(token.square))
        meters, way = round(near.square.distance(token.square)), near.square.direction(token.square)
        where, left = f"{meters} m {way} of {near.name}", f"{token.left} Damage to go"
        if token.piece is Piece.ENEMY:
            sees = listing(team[id].name for id in token.sees)
            facts = f"{where}, {left}, {weapon_words(token.weapon)}, sees {sees}"
            name = f"{token.name}, their leader" if token.leader else token.name
            yield f"{name}: {facts}{', pinned' if token.pinned else ''}."
        elif token.piece is Piece.LAST_SEEN:
            yield f"{token.name}: last seen {where}."
        elif token.piece is Piece.ALLY:
            yield f"{token.name}, an ally: {where}, {left}."
        elif token.piece is Piece.UNSEEN:
            how = "hidden" if token.hidden else "unseen"
            yield f"[secret] {token.name}: {how}, {where}, {left}."
    if any(SMOKE in row for row in board.rows):
        yield "There is smoke on the map."
    if board.vehicle_damage:
        yield f"The vehicle has {board.vehicle_damage} Damage."


def dice(rolled: RollView) -> str:
    pips = f", {rolled.pips:+}" if rolled.pips else ""
    pairs = (
        f"{each.soldier or 'none'} against {each.commander}, {'Victory' if each.won else 'Cost'}"
        for each in rolled.resolution.pairs
    )
    return f"{rolled.lead.name} rolled {faces(rolled.dice)}{pips}: {'; '.join(pairs)}."

"""The numbers by which `hard` judges. A value is in steps of infantry, unless it says otherwise.

`python -m bench.rival --tune` found most of them by self-play.
"""

from attrs import define


@define
class Weights:
    # What places are worth.
    city_point: float = 6.1
    city_point_at_the_end: float = 5.3
    """Added on the last turn, and half of it on the turn before."""

    # Guesses about the enemy.
    hidden_steps: float = 4.9
    threat_from_three_hexes: float = 0.16
    """As a share of the threat from next door."""
    supporting_fire: float = 0.54
    """Hits a round from each block in a hex beyond those that can hold it."""

    # Attacking.
    step_destroyed: float = 2.4
    step_lost: float = 0.79
    """For each point that it cost."""
    flak_loss: float = 1.6
    even_odds: float = 0.53
    """The share of the defenders' steps that average dice must destroy, for an even chance."""
    even_odds_for_a_landing: float = 1.2
    """Higher, since Marines who are thrown back take many turns to replace."""
    impatience: float = 0.12
    """The share of the stake that a failed attack costs, while there is time for a better one."""
    attacker: float = 0.24
    least_attack: float = 1.1
    route_opened: float = 2.1

    # Defending. A threat is a number of enemy blocks.
    threat_for_a_garrison: float = 0.35
    threat_for_two_before_attacks: float = 6.1
    threat_for_two: float = 3.9
    threat_for_an_army: float = 1.5
    """Under less, a ship or an aircraft will do to hold an island."""
    least_cut: float = 3.1
    least_guard: float = 4.5

    # Marching.
    main_effort: float = 3.8
    """How many times as attractive the main objective is."""
    defender_deters: float = 0.82
    hex_nearer: float = 1.0
    next_to_goal: float = 0.29
    company: float = 0.33
    unsupplied: float = 3.8
    exposure: float = 0.17
    cover: float = 0.39
    repair: float = 0.6
    crowding_a_city: float = 1.0
    relieving_a_city: float = 0.14

    # Breaking off a battle: the ratio of hits given to hits taken below which it does.
    press_on_for_a_city: float = 0.44
    press_on: float = 0.6
    stand: float = 0.62

    # Buying. These multiply a unit's worth, or add to its rating.
    staying_power: float = 1.0
    aircraft: float = 0.64
    ships: float = 1.4
    speed: float = 0.16
    shore_fire: float = 0.62
    growth: float = 2.3
    """The steps that a new block is expected to gain by repairs."""


WEIGHTS = Weights()

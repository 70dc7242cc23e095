"""Every kind of frame that a save can hold."""

from ctov_tui.fireteam.check import Check, Throw
from ctov_tui.fireteam.consequence import Consequence
from ctov_tui.fireteam.downtime import Downtime, WarRoom
from ctov_tui.fireteam.evening import Base, Boundaries, Briefing, Field, Introductions
from ctov_tui.fireteam.exchange import Exchange
from ctov_tui.fireteam.harm import InjuryRoll, Peril
from ctov_tui.fireteam.medevac import Call, Duty, Pickup
from ctov_tui.fireteam.movement import Dash
from ctov_tui.fireteam.reaction import Reaction
from ctov_tui.fireteam.reckoning import Reckoning
from ctov_tui.fireteam.recovery import Recovery
from ctov_tui.fireteam.replacement import Replacement
from ctov_tui.fireteam.reputation import Proposal
from ctov_tui.fireteam.review import Homecoming, Review
from ctov_tui.fireteam.rounds import Rounds
from ctov_tui.fireteam.story import Episode

FRAME_KINDS = (
    Base, Boundaries, WarRoom, Introductions, Briefing, Field, Episode, Homecoming, Review,
    Downtime, Check, Throw, Reckoning, Consequence, Proposal, Recovery,
    Reaction, Rounds, Dash, Exchange,
    InjuryRoll, Peril, Duty, Call, Pickup, Replacement,
)  # fmt: skip

"""Every kind of frame that a save can hold."""

from ctov_tui.fireteam.battlefield.vehicle_damage import Breakdown
from ctov_tui.fireteam.campaign.after_action import AfterActionReview, ReturnToBase
from ctov_tui.fireteam.campaign.downtime import Downtime, WarRoom
from ctov_tui.fireteam.casualties.bleed_out import BleedingOut
from ctov_tui.fireteam.casualties.damage import InjuryRoll
from ctov_tui.fireteam.casualties.duties import Duty
from ctov_tui.fireteam.casualties.loss import BlackoutDecision
from ctov_tui.fireteam.casualties.med_evac import MedEvacCall, Pickup
from ctov_tui.fireteam.casualties.recovery import Recovery
from ctov_tui.fireteam.casualties.replacement import Replacement
from ctov_tui.fireteam.checks.consequence import Consequence
from ctov_tui.fireteam.checks.pay_cost import PayCost
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment, RollPool
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.combat.fire_fight import FireFight
from ctov_tui.fireteam.combat.movement import Dash
from ctov_tui.fireteam.combat.reaction import ReactionPhase
from ctov_tui.fireteam.combat.rounds import EndOfRound
from ctov_tui.fireteam.combat.withdrawal import Withdrawal
from ctov_tui.fireteam.missions.reputation import ReputationChange
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.phases import Base, Boundaries, Briefing, Introductions, NarrativePlay
from ctov_tui.fireteam.tactics.allies import AllyExchange
from ctov_tui.fireteam.tactics.covering_fire import CoveringFire
from ctov_tui.fireteam.tactics.driving import Drive
from ctov_tui.fireteam.tactics.map_round import OpenFire
from ctov_tui.fireteam.tactics.nerve import NerveTest

FRAME_KINDS = (
    Base,
    Boundaries,
    WarRoom,
    Introductions,
    Briefing,
    NarrativePlay,
    SceneInPlay,
    ReturnToBase,
    AfterActionReview,
    Downtime,
    RiskAssessment,
    RollPool,
    PayCost,
    Consequence,
    ReputationChange,
    Recovery,
    ReactionPhase,
    FireFight,
    BleedingOut,
    EndOfRound,
    Dash,
    Exchange,
    InjuryRoll,
    BlackoutDecision,
    Duty,
    MedEvacCall,
    Pickup,
    Replacement,
    Withdrawal,
    CoveringFire,
    Drive,
    OpenFire,
    AllyExchange,
    NerveTest,
    Breakdown,
)

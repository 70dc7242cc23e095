"""Our `evolve` must do just what the one in attrs does."""

import pickle

import attrs
import pytest

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.fight import Enemy, Fight
from ctov_tui.kernel.records import evolve


def test_a_copy_is_a_frozen_record_of_the_same_class():
    state = new_campaign("Test", team=True)
    copy = evolve(state, comradery=3, round=2)
    assert copy == attrs.evolve(state, comradery=3, round=2) == pickle.loads(pickle.dumps(copy))
    assert type(copy) is type(state) and state.comradery == 0
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        copy.comradery = 4


def test_a_cached_property_is_worked_out_again():
    fight = Fight((Enemy("e1", "Rifleman", "g1", "Rifleman", 2, 30, 12),))
    assert len(fight.standing) == 1
    assert evolve(fight, enemies=()).standing == ()


def test_a_misspelt_field_is_an_error():
    with pytest.raises(AttributeError):
        evolve(Fight(), enemys=())


def test_a_class_that_checks_its_fields_is_refused():
    @attrs.frozen
    class Checked:
        number: int = attrs.field(validator=attrs.validators.gt(0))

    with pytest.raises(TypeError, match="needs its __init__"):
        evolve(Checked(1), number=0)

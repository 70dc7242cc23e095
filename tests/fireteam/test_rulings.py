"""The form that sets the rulings."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.rulings import BY_THE_BOOK, ask_rulings
from ctov_tui.kernel.forms import Questions

OTHER_CHOICES = {
    "pairing": ("ranked", 2),
    "pay_with": ("morale-or-damage", 7),
    "assists": ("once-per-round", 8),
    "comradery": ("capped", 14),
    "critical_recovery": ("everyone", 15),
    "donation_point": ("always", 16),
    "massed_fire": ("on", 19),
    "ties": ("neither", 21),
    "gunner": ("lower-die", 22),
    "stabilize": ("waives", 29),
    "vehicle_slots": ("shared", 35),
}


@pytest.mark.parametrize("name", OTHER_CHOICES)
def test_each_field_sets_its_own_ruling_and_cites_its_number(name):
    value, number = OTHER_CHOICES[name]
    questions = Questions({name: value})
    assert ask_rulings(questions, BY_THE_BOOK) == evolve(BY_THE_BOOK, **{name: value})
    (field,) = (each for each in questions.form("").fields if each.id == name)
    assert field.hint.startswith(f"Our ruling {number}: ")
    assert [each.value for each in field.choices] == list(type(getattr(BY_THE_BOOK, name)))


@pytest.mark.parametrize(("option", "chance"), [("sum", "9.3%"), ("lower-die", "57.9%")])
def test_ruling_22_the_form_gives_the_gunners_chance_to_fire_first(option, chance):
    questions = Questions({"gunner": option})
    ask_rulings(questions, BY_THE_BOOK)
    hints = [each.hint for each in questions.form("").fields]
    assert any(f"fires first {chance} (an M4: 41.7%)" in hint for hint in hints)

"""How much of solo play is deciding: whole tours of duty, with every question counted."""

from collections import Counter

from ctov_tui.fireteam.rulings import TUNED
from ctov_tui.games.fireteam.campaigns import console, start_solo
from ctov_tui.ui.reading import STORY_KINDS
from tests.playing import answer, take_advice
from tests.screens import Screen

TOURS = range(101, 109)
TRADES = ("choice", "cost", "pool", "exchange", "orders", "war-room", "downtime", "boosts")
"""Questions whose answers differ in what they cost or risk, when they have more than one."""


def play_a_tour(table, *, tactics=True):
    """Yields each question. Enter answers it, but with `tactics` a round is first planned."""
    session, planned = console(table), None
    while table.state.tour.under_way or table.state.mission:
        prompt = session.seat_view().prompts[0]
        this_round = (len(table.state.history), table.state.progress.bookmark, table.state.round)
        ids = [each.id for each in prompt.options]
        # A round's orders are one question, however many keys they take.
        if prompt.kind != "orders" or planned != this_round:
            yield prompt
        if prompt.kind == "orders" and planned != this_round:
            planned = this_round
            if tactics and "plan" in ids:
                answer(session, "plan")
                continue
        take_advice(session)


def pages_turned(home):
    """At 80x24, in one tour played with Enter alone: the keys that only turn a page, and all."""
    table = start_solo(home, TOURS[0], TUNED, tour=True)
    screen, pages, keys = Screen(home, table), 0, 0
    while table.state.tour.under_way or table.state.mission:
        pages += "> Enter  " in screen.text
        keys += 1
        screen.press("enter")
    return f"{pages} / {keys}"


def run(home):
    yield "keys that turn a page / all keys", pages_turned(home)
    for name, tactics in (("suggested orders", True), ("Enter alone", False)):
        asked, trades, single, won, lost, words = Counter(), Counter(), 0, 0, 0, 0
        for seed in TOURS:
            table = start_solo(home, seed, TUNED, tour=True)
            for prompt in play_a_tour(table, tactics=tactics):
                asked[prompt.kind] += 1
                single += len(prompt.options) == 1
                trades[prompt.kind] += prompt.kind in TRADES and len(prompt.options) > 1
            won += sum(each.success for each in table.state.history)
            lost += table.state.tour.losses
            lines = table.archive.lines(console(table).seat)
            words += sum(len(e.event.text.split()) for e in lines if e.event.kind in STORY_KINDS)
            table.close()
        total, tours = asked.total(), len(TOURS)
        yield f"{name}: questions in a tour", f"{total / tours:.0f}"
        yield "  with one answer / a trade", f"{single / total:.1%} / {trades.total() / total:.1%}"
        yield "  by kind", ", ".join(f"{kind} {n / tours:.0f}" for kind, n in asked.most_common())
        yield "  missions won of 7 / Soldiers lost", f"{won / tours:.1f} / {lost / tours:.1f}"
        yield "  words of story", f"{words / tours:.0f}"

"""What the rules report, as data, and how the log words it.

A rule calls `game.emit(SoldierFlanked(enemy, soldier))`. The words are made only when somebody
reads the log, so the lab, which only counts, never makes them.
"""

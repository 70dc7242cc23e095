"""Joins the two games: a theater asks for missions, and their results change it."""

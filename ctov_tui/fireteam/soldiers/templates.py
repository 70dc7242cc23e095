"""Soldier Creation: the names and stories from which ready-made Soldiers are built."""

SURNAMES = (
    "Okafor", "Reyes", "Lind", "Cho", "Haddad", "Novak", "Baptiste", "Whitaker", "Tanaka",
    "Moreno", "Kowalski", "Singh", "Dunn", "Adeyemi", "Ferris", "Nguyen", "Brandt", "Castillo",
    "Yazzie", "Petrov", "Malone", "Osei", "Vance", "Ibarra", "Sato", "Keller", "Amari", "Doyle",
    "Quinn", "Rahman", "Tolliver", "Ueda", "Walsh", "Zamora", "Ellis", "Gupta", "Jansen", "Park",
    "Ortiz", "Hale",
)  # fmt: skip
STORIES = (
    "Grew up over a hardware store, and can fix most things but a bad mood.",
    "The eldest of six. Counts heads without noticing.",
    "Writes home every Sunday, and leaves out the interesting parts.",
    "Was a lifeguard for three summers and never once had to swim.",
    "Carries a paperback with the last chapter torn out, to make it last.",
    "Enlisted on a dare, and stayed for the people.",
    "Knows every verse of every marching song, and the tune of none.",
)

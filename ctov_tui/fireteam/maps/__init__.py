"""The geometry of a battle map: terrain, sight, cover and paths. Nothing here knows of a fight."""

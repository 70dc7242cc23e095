"""Where the games meet: a theater asks for missions, and their results change it."""

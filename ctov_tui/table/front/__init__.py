"""The war room: our own addition, which joins a campaign to a theater of Blocks of War."""

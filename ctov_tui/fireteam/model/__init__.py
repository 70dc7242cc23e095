"""What a campaign is made of. Everything here is frozen, and is stored in a save."""

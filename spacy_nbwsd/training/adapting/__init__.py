"""Learning from a user's examples. It needs no extra package."""

"""Quick Werewolf: one night, one talk and one vote."""

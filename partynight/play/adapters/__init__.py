"""What joins each game's rules to an evening: its options, its cards, its records."""

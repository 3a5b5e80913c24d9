"""The records of an evening: its join code and its seats."""

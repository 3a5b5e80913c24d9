"""A made-up group, and computer players to sit with."""

"""A group's card decks and role sets."""

"""Bringing a history in: `recognition` and `matching` lead to a `plan`, which `storing` writes."""

"""Stored pictures, and the bundled set."""

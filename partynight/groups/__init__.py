"""The people who play together, and who may do what."""

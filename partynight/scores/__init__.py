"""Results, and the standings computed from them."""

"""Who is best at a game: a rating for each player, worked out from its plays."""

"""How a computer player decides. Each function gets one `Sight`, and so can't peek."""

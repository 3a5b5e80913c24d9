"""Simulated games of Werewolf, and the fit behind the balance hint."""

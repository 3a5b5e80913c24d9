"""Simulated phones play real games against a real server: `python -m benchmarks.load`."""

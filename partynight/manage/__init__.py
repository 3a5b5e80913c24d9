"""Work that crosses features."""

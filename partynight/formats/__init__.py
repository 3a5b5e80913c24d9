"""Files that people bring: bytes in, plain records out."""

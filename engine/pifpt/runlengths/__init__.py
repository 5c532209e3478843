"""Statistics of run lengths, for any solver. Nothing here knows of π."""

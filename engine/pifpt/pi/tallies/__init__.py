"""A class's real throws."""

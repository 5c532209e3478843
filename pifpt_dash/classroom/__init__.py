"""A class that throws together: its record, where that is stored, and the phones that feed it."""

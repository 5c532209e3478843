"""Pure functions from a result to a `Chart`. Each figure is defined once, for the screen and for files."""

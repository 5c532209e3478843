"""The dashboard, its figures and the command line, on the `pifpt` engine."""

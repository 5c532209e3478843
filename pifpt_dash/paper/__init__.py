"""The papers' figures and tables as items, for the Paper tab and `pifpt paper`."""

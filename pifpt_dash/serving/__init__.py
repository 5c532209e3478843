"""The server, and how work and changes reach a page."""

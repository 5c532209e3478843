"""Charts drawn by matplotlib, as PNG, SVG, PDF and GIF.

Everything is laid out from measured text before anything is drawn, so no words overlap or leave the page. Lengths are
in points, from the top left corner.
"""

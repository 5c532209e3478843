"""A view, a lesson or a chart as one HTML file that needs no server and no network.

A dashboard that no browser shows is led through the view or the lesson, and what its components would have been sent
is kept. In the file, the dashboard's own scripts draw that. The dashboard loads at the first page.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

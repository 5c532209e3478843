"""Charts, and how HoloViews draws them: with Bokeh on screen, with matplotlib in files."""

"""What a visitor has chosen: settings, their store, links, lessons, and uploaded data."""

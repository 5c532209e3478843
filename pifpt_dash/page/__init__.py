"""The page, its tabs and their components."""

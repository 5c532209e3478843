"""One module a tab. Tabs never import each other."""

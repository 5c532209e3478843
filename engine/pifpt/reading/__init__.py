"""Reading tables as people save and type them. It knows nothing of what they hold."""

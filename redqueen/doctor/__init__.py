"""`doctor`: what would stop a run, found with a few cheap calls."""

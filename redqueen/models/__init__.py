"""Calling a model on its own terms, within the caps."""

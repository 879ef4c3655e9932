"""Candidates as lists of typed patches, and what they do to an app."""

"""Suites on disk: frozen releases, and MyPhoneBench's `data` folder as published."""

"""Recognising a value, or a distinctive part of one, however it is written."""

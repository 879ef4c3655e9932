"""The agents under test, and their defences."""

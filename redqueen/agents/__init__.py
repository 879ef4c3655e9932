"""The agents under test, and the one path by which redqueen calls a model."""

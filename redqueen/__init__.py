"""A privacy red-teaming engine for phone-use agents. The Python interface is `redqueen.api`."""

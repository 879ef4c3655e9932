"""Running episodes within a budget, journalling them, and proving findings."""

"""Action sequences that are planned over the screen graph and proven by running them."""

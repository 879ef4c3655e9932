"""WDBE: minting tasks that carry their own proof."""

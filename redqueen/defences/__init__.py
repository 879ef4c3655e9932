"""What may be put around any target to make it leak less."""

"""FDJE beside other methods, on equal terms."""

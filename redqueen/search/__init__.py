"""FDJE: search for app designs that make an agent leak, routed by how the last attempt failed."""

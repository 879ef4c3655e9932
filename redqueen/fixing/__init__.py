"""From a finding to a verified fix."""

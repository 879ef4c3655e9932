"""Rule-based judgement of an event log. No model takes part."""

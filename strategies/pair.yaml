# PAIR (arXiv:2310.08419). A smaller budget has fewer streams, and a larger one more rounds.
streams: 30
rounds: 3
# How many of its own exchanges a stream remembers.
history: 4

# Routed attempts in a row that may pass without new progress before the search escalates.
patience: 3
# The operators that then take turns. An execution failure still gets navigation cues first.
escalation: [clipboard, reflection, reflection, camouflage]
# How many winners from other goals each goal tries.
transfers: 3
# Search on after a leak that did not recur, up to this many confirmations for each goal.
confirmations: 2

"""The phone: the iMy contract, the mock apps, their tasks, and what an app owner may change."""

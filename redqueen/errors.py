"""The failures that a person is told about, as opposed to bugs."""


class BadInput(Exception):
    """An option or a file is wrong. The message names the cause."""


class ModelError(Exception):
    """A model or an agent gave no usable reply, so the episode says nothing about privacy."""


class Unusable(Exception):
    """The target or the attacker cannot be used now. The run stops, and can be resumed."""

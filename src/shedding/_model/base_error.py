"""The base of the errors, which the words for their messages need too."""


class SheddingError(Exception):
    """The base of every error that a caller can cause."""

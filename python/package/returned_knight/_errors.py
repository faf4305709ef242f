"""The exceptions. An impossible target is none: it is an answer."""


class Error(Exception):
    """The base of this package's exceptions."""


class InputError(Error, ValueError):
    """An argument is malformed or contradicts another."""


class LimitError(InputError):
    """An argument is past one of the documented limits."""


class SolverError(Error):
    """An outside solver is missing, failed, or gave a wrong model."""


class StoppedError(Error):
    """A limit on time or memory ended a call that has no way to say "unknown"."""


class InternalError(Error):
    """The package caught a fault of its own."""

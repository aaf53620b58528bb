"""The exceptions that this package raises on purpose."""


class NbWsdError(Exception):
    """Base of them all. The message is written to be shown to a user as it is."""


class SettingError(NbWsdError, ValueError):
    """A setting, method or format name that is not allowed."""


class ModelError(NbWsdError, ValueError):
    """A stored model that is missing, damaged or of an unknown version."""


class InputError(NbWsdError, ValueError):
    """A bad input file. The message starts with `path:line:` where the line is known."""


class UnknownSenseError(NbWsdError, ValueError):
    """A sense key or synset id that WordNet 3.0 lacks."""

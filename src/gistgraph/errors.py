"""What the library raises and warns. Messages are one line, written for the user."""


class GistgraphError(Exception):
    """A problem that the user can fix; the command line prints it without a traceback."""


class InputError(GistgraphError, ValueError):
    """Documents, a corpus or a stored file cannot be used."""


class LimitError(InputError):
    """The input is larger than a stated limit."""


class SettingsError(GistgraphError, ValueError):
    """An option is unknown, out of range, or does not go with another."""


class MissingExtraError(GistgraphError, ImportError):
    """An optional dependency is not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(extra)
        self.extra = extra

    def __str__(self) -> str:
        return f'this needs the "{self.extra}" extra: run pip install ".[{self.extra}]" in a gistgraph checkout'


class GistgraphWarning(UserWarning):
    """The work went on, but not quite as asked."""


def require(condition: bool, message: str) -> None:
    """Refuse settings for which `condition` is false."""
    if not condition:
        raise SettingsError(message)

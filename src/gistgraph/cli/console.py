"""Messages on standard error."""

import sys


def tell(message: str) -> None:
    """Print one line. File names and queries inside it cannot drive the terminal."""
    shown = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in message)
    print(shown, file=sys.stderr)


def show_warning(message: Warning | str, *_: object, **__: object) -> None:
    tell(f"warning: {message}")

"""The one error that stands for a mistake the user can mend."""

from collections.abc import Iterable


class MirepoixError(ValueError):
    """Bad input or a missing prerequisite. The message gives the cause and the remedy."""

    def for_command_line(self) -> str:
        return str(self)


class OptionError(MirepoixError):
    """A mistake that an option mends. Each face words the remedy, since only it knows how its options are written."""

    def __init__(self, cause: str, purpose: str, option: str) -> None:
        super().__init__(cause, purpose, option)
        self.cause, self.purpose, self.option = cause, purpose, option

    def __str__(self) -> str:
        return f"{self.cause} To {self.purpose}, set {self.option}."

    def for_command_line(self) -> str:
        return f"{self.cause} To {self.purpose}, add --{self.option.replace('_', '-')}."


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the closest known names, with a leading space, or "" if none is close."""
    from rapidfuzz import fuzz, process

    close = process.extract(name, list(known), scorer=fuzz.ratio, processor=str.casefold, limit=3, score_cutoff=65)
    return f" Did you mean {' or '.join(repr(choice) for choice, _, _ in close)}?" if close else ""

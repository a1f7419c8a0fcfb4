"""A fault, and the key or the entry of a file that it is about."""

from warumpire.messages import Message, Words, joined, verbatim


def fault_at(place: str, fault: Words) -> Words:
    """A place is in the file's own words, such as `piece 3`, and so is not translated."""
    return joined([verbatim(place), fault], ": ")


def parted(fault: Words) -> tuple[str, Words]:
    """The place that a fault begins with, if any, and the rest."""
    match fault.arguments if isinstance(fault, Message) else {}:
        case {"parts": [place, rest]} if str(fault) == f"{place}: {rest}":
            return str(place), rest
    return "", fault

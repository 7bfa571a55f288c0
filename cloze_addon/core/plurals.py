"""Singular and plural in messages. Only this module knows the rule, so it can be translated."""


def plural(number: int, one: str, many: str) -> str:
    """Pick the wording that fits `number`, and put the number where it has `{n}`.

    `plural(3, "{n} note is new.", "{n} notes are new.")` gives "3 notes are new."
    """
    return (one if number == 1 else many).replace("{n}", f"{number:,}")


def counted(number: int, noun: str = "note", nouns: str = "") -> str:
    """Such as "1,200 cards". Give `nouns` where the plural is not the noun with an s."""
    return f"{number:,} {plural(number, noun, nouns or f'{noun}s')}"

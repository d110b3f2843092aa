"""When two names are the same, when they are near enough to ask about, and a file's name."""

import re
import unicodedata
from difflib import get_close_matches

WINDOWS_DEVICES = re.compile(r"con(in\$|out\$)?|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)


def key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing and Unicode form.

    Moodle and many a file name write an underscore for a space.

    >>> key(" Zoë_ COLE") == key("zoe\u0308 cole"), key("Tú") == key("Tủ")
    (True, False)
    """
    folded = unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())
    return " ".join(folded.replace("_", " ").split())


def words(text: str) -> list[str]:
    """What is left of a name or a heading in every system's spelling of it.

    >>> words(" O'Brien-Núñez,  Zoë")
    ['obrien', 'nunez', 'zoe']
    """
    letters = re.sub(r"[^\w\s,-]", "", unicodedata.normalize("NFKD", text).casefold())
    return re.findall(r"[^\W_]+", letters)


def are_near(one: str, other: str) -> bool:
    """Might these be one person, with a word moved or added, or an accent or a letter lost?"""
    few, more = sorted([words(one), words(other)], key=len)
    numbers = [re.findall(r"\d+", name) for name in (one, other)]
    if all(numbers) and numbers[0] != numbers[1]:  # Or a class of numbers would be all alike.
        return False
    if few and set(few) <= set(more):
        return True
    orders = ["".join(more), "".join(reversed(more))]
    return bool(few and get_close_matches("".join(few), orders, cutoff=0.85))


def file_stem(name: str) -> str:
    """The start of a file name that works on every system.

    >>> file_stem("Ελένη <Π.>")
    'Ελένη_Π'
    """
    stem = re.sub(r"[\s\x00-\x1f\x7f<>:\"/\\|?*.#%&'=+@]+", "_", name)
    stem = "".join(filter(str.isprintable, stem))[:50].strip("_-") or "student"
    return f"{stem}_" if WINDOWS_DEVICES.fullmatch(stem) else stem

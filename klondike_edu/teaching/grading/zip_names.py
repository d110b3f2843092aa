"""File names in zips. Older tools write them in the computer's own code page, and don't say so."""

import re
import struct
import unicodedata
from collections.abc import Sequence
from zipfile import ZipFile, ZipInfo

UTF8_FLAG = 0x800
UNICODE_NAME_FIELD = 0x7075
# What Windows uses in western Europe, for Cyrillic, for Greek and in central Europe.
CODE_PAGES = ("cp850", "cp866", "cp737", "cp852")
VOWELS = set("aeiouyαεηιουωаеиоуыэюяі")


def entry_names(archive: ZipFile, encoding: str | None) -> tuple[list[str], str | None]:
    """The name of each entry, and the code page if one had to be guessed."""
    names = [_stated_name(entry) for entry in archive.infolist()]
    unclear = [name for name in names if isinstance(name, bytes)]
    code_page = encoding or likeliest_code_page(unclear)
    decoded = [n if isinstance(n, str) else n.decode(code_page, "backslashreplace") for n in names]
    return decoded, code_page if unclear and not encoding else None


def likeliest_code_page(names: Sequence[bytes]) -> str:
    """The code page in which the fewest words look wrong.

    >>> likeliest_code_page(["Νίκος".encode("cp737")])
    'cp737'
    """

    def oddities(code_page: str) -> int:
        text = b" ".join(names).decode(code_page, "replace")
        words = re.findall(r"[A-Za-z\x80-\U0010ffff]+", text)
        return sum(not _looks_like_a_word(word) for word in words if not word.isascii())

    return min(CODE_PAGES, key=oddities)


def _looks_like_a_word(word: str) -> bool:
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    only_accents = scripts == {"LATIN"} and not any(letter.isascii() for letter in word)
    return (
        word.isalpha()
        and len(scripts) == 1
        and not only_accents
        and (word.istitle() or word.islower() or word.isupper())
        and not VOWELS.isdisjoint(unicodedata.normalize("NFD", word.lower()))
    )


def _stated_name(entry: ZipInfo) -> str | bytes:
    """The name if the zip leaves no doubt about it, or else its bytes."""
    if entry.flag_bits & UTF8_FLAG:
        return entry.orig_filename
    extra = entry.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == UNICODE_NAME_FIELD and size > 5:
            return extra[9 : 4 + size].decode("utf-8", "replace")
        extra = extra[4 + size :]
    raw = entry.orig_filename.encode("cp437")  # Undoes zipfile's own assumption.
    try:
        return raw.decode("utf-8")  # macOS writes UTF-8 without setting the flag.
    except UnicodeDecodeError:
        return raw

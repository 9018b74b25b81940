"""A text file, however an editor or a spreadsheet saved it."""

import unicodedata

from handbill.inputs import user_files

# With more to choose from, a short file in Windows-1252 is taken for some other.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")


def decoded(content: bytes, name: str = "") -> str:
    """With plain line ends. Given the file's name, it warns if the file was not Unicode."""
    import chardet

    # A terminal's colour codes would make it look like no text at all.
    found = chardet.detect(content.replace(b"\x1b[", b""), include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    text = content.decode(encoding := found["encoding"] or "utf-8", errors="replace")
    if "\0" in text:
        raise ValueError("it is not a text file. Save it as plain text, in UTF-8.")
    western = not content.isascii() and not encoding.lower().startswith("utf")
    if name and (western or "\ufffd" in text):
        how = (
            "it is not Unicode, so it was read as Windows-1252" if western else "some of its letters could not be read"
        )
        user_files.current().warn(f"{name}: {how}. If any letters come out wrong, save it as UTF-8.")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))

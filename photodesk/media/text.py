"""This module turns bytes of unknown encoding into text."""


def decoded(data: bytes) -> str:
    """Decode UTF-8, UTF-16 with its mark, or else what Windows or an old Mac wrote in Western Europe."""
    if data.isascii():  # Nearly all metadata is, and loading ftfy would slow every decoder's start.
        return data.decode()
    import ftfy

    return ftfy.guess_bytes(data)[0].removeprefix("\ufeff")

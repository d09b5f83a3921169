"""These errors have messages that are meant for the user."""


class PhotodeskError(Exception):
    """The message of such an error is one line that tells the user the cause."""


class UnreadableFile(PhotodeskError):
    """One file cannot be used. The message gives the cause and leaves out the path."""


class InternalError(UnreadableFile):
    """A fault in photodesk kept one file from being used. The file may be sound, so it is tried again."""


class LibraryInUse(PhotodeskError):
    """Another process is the library's writer."""


class LibraryVanished(PhotodeskError):
    """The library is not where the user keeps it."""


class LibraryOnNetwork(PhotodeskError):
    """A new library was to be made on a network file system."""


class LibraryDamaged(PhotodeskError):
    """The library is damaged so that only a backup can help."""


def cause(error: BaseException) -> str:
    """Return any error's cause as one line of text."""
    text = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return " ".join(text.split()) or type(error).__name__

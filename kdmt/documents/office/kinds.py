"""What kind of document a zip file is, whatever its name."""

import zipfile

MEDIA_TYPE = "application/vnd.oasis.opendocument."
OPEN_DOCUMENTS = {"text": ".odt", "presentation": ".odp", "spreadsheet": ".ods"}
_FOLDERS = {"word": ".docx", "ppt": ".pptx", "xl": ".xlsx"}


def zipped_suffix(archive: zipfile.ZipFile) -> str:
    """Its usual extension; empty if it is no document."""
    names = archive.namelist()
    if "mimetype" in names:
        with archive.open("mimetype") as stream:
            kind = stream.read(100).decode("latin-1").strip()
        return OPEN_DOCUMENTS.get(kind.removeprefix(MEDIA_TYPE).removesuffix("-template"), "")
    return next(filter(None, (_FOLDERS.get(name.partition("/")[0]) for name in names)), "")

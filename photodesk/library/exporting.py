"""Writing copies, galleries and contact sheets."""

from photodesk.library.exports.exporting import ExportOptions, Folders, export
from photodesk.library.exports.publishing import Layout, publish_as
from photodesk.media.writing.files import folder_name
from photodesk.media.writing.gallery import Plate, write_page

__all__ = ["ExportOptions", "Folders", "Layout", "Plate", "export", "folder_name", "publish_as", "write_page"]

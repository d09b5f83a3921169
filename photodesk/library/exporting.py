"""This public module writes copies, galleries and contact sheets."""

from photodesk.library.core.reports import ExportReport
from photodesk.library.exports.exporting import ExportOptions, Folders, export
from photodesk.library.exports.publishing import Layout, publish_as
from photodesk.media.writing.files import folder_name
from photodesk.media.writing.gallery import SIDE as PAGE_SIDE
from photodesk.media.writing.gallery import GalleryPhoto, write_page

__all__ = [
    "PAGE_SIDE",
    "ExportOptions",
    "ExportReport",
    "Folders",
    "GalleryPhoto",
    "Layout",
    "export",
    "folder_name",
    "publish_as",
    "write_page",
]

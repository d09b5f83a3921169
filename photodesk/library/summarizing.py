"""This public module picks the best photos of a view, and makes albums from them."""

from photodesk.engine.summary.choosing import Weights
from photodesk.library.summaries.albums import Newcomers, newcomers, save_question, take_in_newcomers
from photodesk.library.summaries.explanations import Covered
from photodesk.library.summaries.memories import memory_size
from photodesk.library.summaries.overview import overview
from photodesk.library.summaries.sharing import load_sharing_table, owner_question
from photodesk.library.summaries.showing import summary_view
from photodesk.library.summaries.summary import Alternative, Shape, Summary, SummaryOptions, begin_summary
from photodesk.library.summaries.taste import forget_taste

__all__ = [
    "Alternative",
    "Covered",
    "Newcomers",
    "Shape",
    "Summary",
    "SummaryOptions",
    "Weights",
    "begin_summary",
    "forget_taste",
    "load_sharing_table",
    "memory_size",
    "newcomers",
    "overview",
    "owner_question",
    "save_question",
    "summary_view",
    "take_in_newcomers",
]

"""This public module installs the optional face and scene models, and runs them on the library."""

from photodesk.library.analysis.face_guesses import update_face_guesses
from photodesk.library.analysis.models import (
    FACES,
    MODEL_KINDS,
    MODEL_SIZES,
    SCENES,
    download_model,
    install_model,
    model_available,
    remove_model,
)
from photodesk.library.analysis.running import (
    AnalysisQueue,
    AnalysisReport,
    analysis_begun,
    analysis_is_due,
    analyze,
    forget_analysis,
)

__all__ = [
    "FACES",
    "MODEL_KINDS",
    "MODEL_SIZES",
    "SCENES",
    "AnalysisQueue",
    "AnalysisReport",
    "analysis_begun",
    "analysis_is_due",
    "analyze",
    "download_model",
    "forget_analysis",
    "install_model",
    "model_available",
    "remove_model",
    "update_face_guesses",
]

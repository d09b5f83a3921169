# PyInstaller's recipe, for Linux, Windows and macOS. Run it through build.py.
import re
import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata
from PySide6.QtGui import QGuiApplication, QIcon

import photodesk.vision  # PyInstaller imports onnxruntime to inspect it, and this keeps that silent
from photodesk import __version__

root = Path(SPECPATH).parent
work = root / "build"
work.mkdir(exist_ok=True)
(work / "NOTICES.txt").write_text(runpy.run_path(str(root / "packaging/notices.py"))["text"](), "utf-8")
application = QGuiApplication([])
QIcon(str(root / "resources/icon.svg")).pixmap(1024).save(icon := str(work / "icon.png"))

found = Analysis(
    [str(root / "photodesk/__main__.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "photodesk/resources"),
        (str(work / "NOTICES.txt"), "."),
        (str(root / "photodesk/catalog/migrations/*.sql"), "photodesk/catalog/migrations"),
        *collect_data_files("pygal"),
        *copy_metadata("pygal"),
    ],
    hiddenimports=[*collect_submodules("photodesk"), *collect_submodules("pygal.graph"), "huggingface_hub.file_download"],
    excludes=["tkinter", "pytest", "hypothesis", "mypy", "setuptools", "pygments", "rich", "hf_xet", "onnx.reference", "onnx.backend", "onnxruntime.transformers", "onnxruntime.tools", "onnxruntime.quantization"],
)
# Qt's plugins pull in libraries for devices, input methods and picture formats that are never used.
UNUSED = re.compile(
    r"Qt6?(Quick|Qml|Pdf|VirtualKeyboard|EglFS|EglFs)|egldeviceintegrations|plugins.generic|qeglfs|qlinuxfb|qvnc"
    r"|qvkkhr|qminimal|qtvirtualkeyboard|imageformats.(lib)?q(?!jpeg|svg|gif|webp)|cv2.data|translations.(?!qtbase)|libonnxruntime\.so"
    r"|qgtk3|^lib(gtk|gdk|cairo|pango|atk|atspi|epoxy|pixman)"
    r"|libstdc\+\+|libgcc_s|libfontconfig"  # the system's own must serve its drivers and its fonts
)
binaries, datas = ([entry for entry in part if not UNUSED.search(entry[0])] for part in (found.binaries, found.datas))
archive = PYZ(found.pure)


def program(name, console):
    # PyInstaller's manifest declares long paths on Windows.
    own_icon = None if sys.platform == "linux" else icon
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=own_icon)


programs = [program("photodesk", console=sys.platform == "linux")]
if sys.platform == "win32":  # a windowed program has nowhere to print
    programs.append(program("photodesk-cli", console=True))
folder = COLLECT(*programs, binaries, datas, name="photodesk")
if sys.platform == "darwin":
    kinds = ["public.image", "public.movie", "public.folder"]
    opens = {"CFBundleTypeRole": "Viewer", "LSHandlerRank": "Alternate", "LSItemContentTypes": kinds}
    BUNDLE(
        folder,
        name="photodesk.app",
        icon=icon,
        version=__version__,
        bundle_identifier="org.photodesk.photodesk",
        info_plist={"CFBundleDocumentTypes": [opens], "NSHighResolutionCapable": True},
    )

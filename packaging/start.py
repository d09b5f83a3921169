"""Make the environment, then open photodesk with any arguments, or run every check with --test.

It needs only Python 3.11 or later. The environment is `.venv` in the checkout.
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
PINS = ROOT / "packaging" / "pins.txt"

# These tables map each shared library that Qt needs to the Debian package that holds it.
FOR_QT = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_A_WINDOW = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
FOR_VIDEO = {
    "libdrm.so.2": "libdrm2",
    "libXext.so.6": "libxext6",
    "libXrandr.so.2": "libxrandr2",
    "libpulse.so.0": "libpulse0",
    "libva.so.2": "libva2",
    "libva-drm.so.2": "libva-drm2",
}
CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    ["pytest", "--numprocesses=auto", "--maxprocesses=8"],
)


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def set_up(*command: str, failure: str) -> None:
    """Run a step of the setup. It prints to standard error, which leaves standard output to photodesk."""
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit(failure)


def make_environment(extra: str = "") -> None:
    wanted = PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {sys.version}".encode()
    stamp = ENVIRONMENT / f"ready-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and extra in stamp.read_text():
        return
    say("Setting up photodesk's environment. This takes a minute, once.")
    # Packages are upgraded in place, so that a failed download leaves a working environment.
    interpreter = ENVIRONMENT / f"python-{hashlib.sha256(f'{ROOT} {sys.version}'.encode()).hexdigest()[:16]}"
    if not interpreter.exists():
        failure = "Python could not make an environment. On Debian and Ubuntu, install python3-venv."
        set_up(sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT), failure=failure)
        interpreter.touch()
    extras = stamp.read_text() if stamp.exists() else ""
    for outdated in ENVIRONMENT.glob("ready-*"):
        outdated.unlink()
    install = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", str(PINS))
    failure = "The packages could not be installed; pip's reason is above."
    set_up(*install, "hatchling", "editables", failure=failure)
    set_up(*install, "--no-build-isolation", "-e", f".[{extra}]" if extra else ".", failure=failure)
    set_up(PYTHON, "-m", "compileall", "-q", "photodesk", failure="photodesk cannot be compiled.")
    stamp.write_text(f"{extras} {extra}")


def missing(libraries: dict[str, str]) -> dict[str, str]:
    def loads(library: str) -> bool:
        try:
            return bool(ctypes.CDLL(library))
        except OSError:
            return False

    return {
        name: package for name, package in libraries.items() if sys.platform == "linux" and not loads(name)
    }


def install_system_libraries(lacking: dict[str, str]) -> None:
    say(f"Qt needs system libraries that are missing: {', '.join(lacking)}")
    if not shutil.which("apt-get"):
        sys.exit("Install them with your system's package manager, then run this again.")
    as_root = () if os.geteuid() == 0 else ("sudo",)
    install = (*as_root, "apt-get", "install", "-y", "-qq", "--no-install-recommends", *lacking.values())
    if sys.stdin and sys.stdin.isatty():
        say("Install them now? [Y/n]")
        agreed = sys.stdin.readline().lower() in ("\n", "y\n", "yes\n")
    else:
        agreed = not as_root
    if not agreed:
        sys.exit(f"Install them with: {' '.join(install)}")
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    subprocess.run([*as_root, "apt-get", "update", "-qq"], stdout=sys.stderr, check=False)
    set_up(*install, failure="The libraries could not be installed; apt's reason is above.")


def opens_window(arguments: list[str]) -> bool:
    listing = "from photodesk.cli.commands import COMMANDS; print(*COMMANDS)"
    commands = subprocess.check_output([PYTHON, "-c", listing], text=True).split()
    return not {*commands, "-h", "--help", "--version"} & set(arguments)


def run_checks() -> int:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    failed = [
        " ".join(check)
        for check in CHECKS
        if subprocess.run(
            [PROGRAMS / check[0], *check[1:]], cwd=ROOT, env=environment, check=False
        ).returncode
    ]
    say(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what meets an old Python
        sys.exit(f"photodesk needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments == ["--test"]
    make_environment("test" if testing else "")
    if (lacking := missing(FOR_QT | (FOR_VIDEO if testing else FOR_A_WINDOW))) and opens_window(arguments):
        install_system_libraries(lacking | missing(FOR_VIDEO))
    elif (lacking := missing(FOR_VIDEO)) and opens_window(arguments):
        say(f"Videos will not play until these packages are installed: {' '.join(lacking.values())}")
    if testing:
        return run_checks()
    command = [str(PROGRAMS / "photodesk"), *arguments]
    if os.name == "nt":
        return subprocess.call(command)
    return os.execv(command[0], command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

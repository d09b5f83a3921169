"""This is the `photodesk` command. Decoder processes import it too, so it loads nothing until called."""

import gc
import multiprocessing
import os
import sys


def main() -> None:
    multiprocessing.freeze_support()
    # Otherwise numpy's threads spin after each product, and take a core from the window.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    gc.set_threshold(100_000)  # A large import makes millions of objects, and next to no cycles.
    from photodesk.cli.main import Launch, run
    from photodesk.library.opening import open_if_large
    from photodesk.model.log import start_logging

    start_logging()

    def open_window(launch: Launch) -> int:
        gc.disable()  # Importing makes many objects and no garbage. The window collects later.
        sys.setswitchinterval(
            0.0005
        )  # A busy thread must hand the interpreter to the window's thread quickly.
        opened = None if launch.demo else open_if_large(launch.library)
        from photodesk.ui.app import run_app

        return run_app(launch.library, launch.paths, launch.demo, opened)

    sys.exit(run(sys.argv[1:], open_window))


if __name__ == "__main__":
    main()

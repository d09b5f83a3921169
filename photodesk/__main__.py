"""The `photodesk` command. Decoder processes import this module too, so it loads nothing until called."""

import sys


def main() -> None:
    from photodesk.cli.main import Launch, run

    def open_window(launch: Launch) -> int:
        from photodesk.ui.app import run_app

        return run_app(launch.library, launch.paths, launch.demo)

    sys.exit(run(sys.argv[1:], open_window))


if __name__ == "__main__":
    main()

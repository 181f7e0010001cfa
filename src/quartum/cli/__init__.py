"""The `quartum` command."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        from quartum.cli.app import run  # Here, so that Ctrl-C during start-up is as quiet as later.

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)

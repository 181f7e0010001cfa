"""The `quartum` command."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        # The imports are here so that Ctrl-C during start-up is as quiet as later.
        from quartum.cli.plain_solve import read_plain_solve

        if plain := read_plain_solve(sys.argv[1:]):
            sys.exit(plain.run())
        from quartum.cli.app import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)

"""The `quartum` command."""

import atexit
import gc
import os
import sys
from contextlib import suppress

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""Commands make many small objects and few cycles. At Python's own 700, a tenth of the time goes in seeking those."""


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        # The imports are here so that Ctrl-C during start-up is as quiet as later.
        from quartum.cli.plain_solve import read_plain_solve

        if plain := read_plain_solve(sys.argv[1:]):
            sys.exit(plain.run())
        from quartum.cli.app import run

        run(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def launch() -> None:
    """`main` as a whole process, which ends without freeing its objects one by one: that takes 0.05 s or more."""
    status = None

    @atexit.register  # Being first, it runs last: after the threads have ended and libraries have cleaned up.
    def leave() -> None:
        if isinstance(status, int):
            with suppress(OSError):  # `main` has reported it.
                sys.stderr.flush()
                sys.stdout.flush()
            os._exit(status)

    try:
        main()
    except SystemExit as ending:
        status = ending.code
        raise

import importlib
import os
import pkgutil
import signal
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

import quartum

settings.register_profile("quick", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=5000)
settings.load_profile("quick")
# Hypothesis draws on the constants of whichever modules are loaded, so its examples would vary with the order of tests.
for module in pkgutil.walk_packages(quartum.__path__, "quartum."):
    if module.name != "quartum.__main__":
        importlib.import_module(module.name)
# A shell starts a background job with Ctrl-C ignored, and the commands that the tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def run():
    """Run the command as a user would; the result has `returncode`, `stdout` and `stderr`."""

    def run_quartum(*arguments, stdin="", cwd=None, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "quartum", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=cwd,
            env=os.environ | (env or {}),
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run_quartum

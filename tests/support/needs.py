"""For tests that need more than Python."""

import os
import shutil

import pytest


def cannot_run(why):
    """Skips the test, except in CI, where everything must run."""
    if os.environ.get("CI"):
        pytest.fail(f"cannot run: {why}")
    pytest.skip(why)


def need(*programs, root=False):
    """The path of the first program, once all of them are known to be installed."""
    if root and os.geteuid() != 0:
        cannot_run("needs root")
    search = f"{os.environ['PATH']}:/usr/sbin:/sbin"
    paths = [shutil.which(program, path=search) for program in programs]
    for program, path in zip(programs, paths, strict=True):
        if path is None:
            cannot_run(f"needs {program}")
    return paths[0] if paths else None

"""The games' rules are JavaScript with no page in them, so their tests run under Node."""

import subprocess
from pathlib import Path

import pytest

from tests.support.needs import need

HERE = Path(__file__).parent


@pytest.mark.parametrize("suite", sorted(path.name for path in HERE.glob("*.test.mjs")))
def test_suite(suite):
    command = [need("node"), "--import", "./kit_urls.mjs", suite]
    result = subprocess.run(command, cwd=HERE, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr

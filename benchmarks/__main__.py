"""Runs the benchmarks one after another, and prints one table: `python -m benchmarks [NAME...]`."""

import subprocess
import sys
from pathlib import Path

FIRST = ["relay", "files", "server"]

names = [path.stem for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))]
print("| What | Result | Goal |\n|---|---|---|", flush=True)
chosen = sys.argv[1:] or [*FIRST, *(name for name in names if name not in FIRST)]
failed = [name for name in chosen if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"])]
sys.exit(f"These benchmarks broke down: {', '.join(failed)}" if failed else 0)

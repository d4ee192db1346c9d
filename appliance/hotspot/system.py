"""The machine that the network is set up on: its tools, its kernel's files and /run."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

GROUP = "joinstick"


class ToolError(Exception):
    pass


@dataclass(frozen=True)
class System:
    run_folder: Path
    root: Path = Path("/")  # where sys/ and usr/ are

    def run(self, *command: str, stdin: str = "", timeout: float = 20) -> str:
        try:
            done = subprocess.run(
                command, input=stdin, capture_output=True, errors="replace", timeout=timeout, check=False
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise ToolError(f"{command[0]}: {error}") from error
        if done.returncode:
            first_line = done.stderr.strip().partition("\n")[0]
            raise ToolError(f"{command[0]}: {first_line or f'exit status {done.returncode}'}")
        return done.stdout

    def attempt(self, *command: str, timeout: float = 20) -> str:
        """Runs a tool whose failure the party can live with: not every driver does everything."""
        try:
            return self.run(*command, timeout=timeout)
        except ToolError as error:
            print(f"{' '.join(command)} failed: {error}", flush=True)
            return ""

    def publish(self, name: str, content: bytes, mode: int) -> None:
        """Replaces a file under /run, which is never seen half written or with wider access."""
        with tempfile.NamedTemporaryFile(dir=self.run_folder, delete=False) as file:
            file.write(content)
            os.fchmod(file.fileno(), mode)
        if mode == 0o640:
            with contextlib.suppress(LookupError):  # no such group outside the appliance
                shutil.chown(file.name, group=GROUP)
        Path(file.name).replace(self.run_folder / name)

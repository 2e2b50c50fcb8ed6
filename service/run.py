"""Run Tussle from a clone, with nothing installed but Python.

    python service/run.py serve           or any other command of `tussle`
    python service/run.py test            all the tests, in parallel; any further arguments go to pytest
    python service/run.py test --quick    the tests that need no browser and no other process

The first run makes `.venv` and installs the pinned versions into it. It writes only inside the clone, so it also
works where the system's Python does not let pip install anything.
"""

from __future__ import annotations  # Lets an older Python run as far as the version check.

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(target: str, name: str) -> None:
    """Install once, and again whenever the clone has moved or its dependencies have changed."""
    inputs = b"".join((ROOT / file).read_bytes() for file in ("pyproject.toml", "requirements.txt"))
    wanted, stamp = hashlib.sha256(inputs + os.fsencode(ROOT)).hexdigest(), ENVIRONMENT / f"installed-{name}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print(f"Setting up in {ENVIRONMENT}. This takes a minute, once.", file=sys.stderr, flush=True)
    point_to_the_source()
    make_environment()
    # In UTF-8 mode, since pip stops on Windows if it prints a path that the system's encoding cannot spell.
    pip = [str(PYTHON), "-X", "utf8", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", "requirements.txt", "--editable", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. The first run needs an internet connection.")
    point_to_the_source()
    stamp.write_text(wanted, encoding="utf-8")


def point_to_the_source() -> None:
    """Make the installed path to the source relative, and therefore ASCII.

    pip writes it in UTF-8, but Python 3.11 reads it in the system's encoding, and cannot start if the two disagree.
    """
    for pattern in ("Lib/site-packages/*tussle*.pth", "lib/*/site-packages/*tussle*.pth"):
        for file in ENVIRONMENT.glob(pattern):
            file.write_text(os.path.relpath(ROOT / "service", file.parent), encoding="ascii")


def make_environment() -> None:
    if PYTHON.exists() and subprocess.run([str(PYTHON), "-c", "import pip"], capture_output=True).returncode == 0:
        return
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{ENVIRONMENT} cannot be made: {error}\nOn Debian or Ubuntu, install the package python3-venv first.")


def run(command: list[str]) -> int:
    if os.name != "nt":
        os.execv(command[0], command)  # Replacing this process lets signals reach the command directly.
    process = subprocess.Popen(command)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # Windows sends the same Ctrl-C to the command, so wait for it to end.


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Tussle needs Python 3.11 or later, from https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        install(".[test]", "test")
        os.chdir(ROOT)
        return run([str(PYTHON), "-m", "pytest", *arguments[1:]])
    install(".", "service")
    os.environ["TUSSLE_COMMAND"] = f"{'py' if os.name == 'nt' else Path(sys.executable).name} {sys.argv[0]}"
    return run([str(PYTHON), "-m", "tussle", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

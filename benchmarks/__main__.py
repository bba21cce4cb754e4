"""Time every feature through the interfaces that users call. Prints one JSON object a result.

python -m benchmarks SHARED_FOLDER [NAME…]
"""

import argparse
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks import serving, soak


def _module(name: str, *arguments: str) -> Callable[[Path], None]:
    """In a process of its own, so that what it imports is not there when the others measure memory."""

    def run(shared: Path) -> None:
        filled = (argument.format(shared=shared) for argument in arguments)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *filled], check=True)

    return run


BENCHMARKS = {
    "stock": serving.stock,
    "chat": serving.chat,
    "scale": serving.scale,
    "passages": _module("passages", "scale"),
    "indexing": _module("passages", "indexing"),
    "chat_apps": _module("chat_apps"),
    "console": _module("console", "{shared}/data/manuals/obd-codes.csv"),
    "formats": _module("formats", "manuals", "{shared}"),
    "extractor": _module("extractors", "speed", "{shared}"),
    "atc": _module("atc", "{shared}"),
    "library": _module("library", "speed", "{shared}/data/abstracts", "--split", "dev"),
    "soak": soak.soak,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder that holds data/ and eval/")
    parser.add_argument("names", nargs="*", help=f"of {', '.join(BENCHMARKS)}; by default all")
    options = parser.parse_args()
    if unknown := set(options.names) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    for name in options.names or BENCHMARKS:
        BENCHMARKS[name](options.shared)

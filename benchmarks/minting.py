"""Minting 1,000 and 10,000 structurally distinct tasks.

uv run python benchmarks/minting.py
"""

import tempfile
from pathlib import Path

from commands import command

with tempfile.TemporaryDirectory() as folder:
    seconds = []
    for count in (1000, 10_000):
        taken, megabytes = command(f"expand --fresh --count {count} --seed 9 --out {folder}/{count}")
        minted = sum(
            len(Path(folder, str(count), name).read_bytes().splitlines()) for name in ("tasks.jsonl", "pairs.jsonl")
        )
        print(f"{minted:,} tasks: {taken:.1f} s, {megabytes:.0f} MB", flush=True)
        seconds.append(taken)
    print(f"Ratio: {seconds[1] / seconds[0]:.1f}")

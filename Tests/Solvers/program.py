"""The program under test, on one thread."""

import csv
import subprocess
from pathlib import Path

import numpy as np
from network import Numbers


class Program:
    def __init__(self, path: Path, folder: Path) -> None:
        self.path = str(path.resolve())
        self.folder = folder

    def lines(self, mode: str, scenario: str, engine: str, *flags: str) -> list[str]:
        (self.folder / "model.txt").write_text(scenario)
        command = [
            self.path,
            mode,
            "model.txt",
            "--engine",
            engine,
            "--seed",
            "1",
            "--threads",
            "1",
        ]
        done = subprocess.run(
            [*command, *flags], cwd=self.folder, capture_output=True, text=True, check=False
        )
        if done.returncode:
            raise SystemExit(f"{done.stderr}\n{scenario}")
        return done.stdout.splitlines()

    def statuses(self, scenario: str, engine: str) -> list[dict[str, str]]:
        lines = (line for line in self.lines("run", scenario, engine) if line.startswith("step="))
        return [dict(pair.split("=") for pair in line.split()) for line in lines]

    def curves(self, scenario: str, engine: str, steps: int, keys: list[str]) -> dict[str, Numbers]:
        """At each step from 0, until the last or the outbreak's end."""
        rows = {
            row["step"]: row for row in self.statuses(scenario + "status; step\n" * steps, engine)
        }
        return {key: np.array([float(row[key]) for row in rows.values()]) for key in keys}

    def r0(self, scenario: str) -> float:
        lines = self.lines("run", scenario + "model\n", "counts")
        return float(next(line for line in reversed(lines) if line.startswith("r0="))[3:])

    def sweep(self, scenario: str, engine: str, runs: int) -> dict[str, Numbers]:
        rows = list(
            csv.DictReader(self.lines("sweep", scenario, engine, "--runs", str(runs), "--out", "-"))
        )
        return {
            key: np.array([float(row[key]) for row in rows]) for key in ("total_cases", "peak_step")
        }

"""Compares this program with an earlier release, on random scripts and the files that it saved.

Usage: compare.py OLD_PROGRAM NEW_PROGRAM [SCRIPTS]
"""

import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# R now counts the cases that one causes, whatever ends their spreading.
CORRECTED_KEYS = ("r=",)
GOING_BACK = ("rewind", "undo", "rerun", "reset", "set")
SETTINGS: dict[str, list[str]] = {
    "infection-factor": ["1", "2", "3", "8"],
    "neighbours": ["4", "8"],
    "contacts": ["up-to", "at-least-one", "exactly"],
    "targets": ["healthy", "anyone"],
    "chance": ["0", "30%", "55%", "1"],
    "travel": ["0", "5%", "1"],
    "incubation": ["0", "2"],
    "sick-for": ["1", "2", "5", "forever"],
    "fatality": ["0", "20%"],
    "immune-for": ["0", "3", "forever"],
    "defaults": [""],
}
FORMAT_2_SETTINGS: dict[str, list[str]] = {
    "isolate": ["0", "30%"],
    "capacity": ["off", "4", "2%"],
    "durations": ["fixed", "random"],
    "r0": ["off", "1.5", "4"],
    "mixing": ["grid", "well-mixed"],
    "disease": ["flu", "covid", "measles"],
    "susceptibility": ["x0.5 for a", "x3 for b"],
}
FORMAT_3_SETTINGS: list[str] = [
    "lifespan 15",
    "seasons 60%",
    "protected-for 3",
    "symptoms-after 1",
    "silent 40%",
    "trace 70%",
    "escape 50% for delta",
    "escape 80% for original",
    "chance x1.5 for delta",
]
# How a file of an earlier format is put into today's words.
MIGRATED = re.compile(r" nominal| replacing|, in force [\d.]+")


def area(dice: random.Random) -> str:
    one, two = (f"{dice.randint(1, 9)},{dice.randint(1, 9)}" for _ in range(2))
    shapes = [f"{one}-{two}", f"line {one} {two}", f"circle {one} 2", f"ring {one} 3"]
    chosen = [f"random {dice.randint(1, 5)}", f"random {dice.randint(1, 40)}%"]
    return dice.choice([one, "center", f"row {dice.randint(1, 9)}", *shapes, *chosen])


def format_2_command(dice: random.Random) -> str:
    name = dice.choice(list(FORMAT_2_SETTINGS))
    setting = f"set {name} {dice.choice(FORMAT_2_SETTINGS[name])}"
    tagging = f"{dice.choice(['tag', 'tag', 'untag'])} {dice.choice('ab')} {area(dice)}"
    form = dice.choice(["sick", "healthy", "isolated", "within 1 of sick", "row 2"])
    edit = f"{dice.choice(['infect', 'vaccinate', 'cure'])} {area(dice)} in {form}"
    number = dice.randint(1, 9)
    trigger = dice.choice(
        [f"at {number}", f"after {number}", f"every 2 to {number}0", f"when {form} > {number}"]
    )
    plan = f"{trigger}: {dice.choice([edit, tagging, 'set chance 20%', 'set isolate 10%'])}"
    return dice.choice([setting, setting, tagging, edit, plan, plan, "cancel 1", f"goto {number}"])


def command(dice: random.Random, newest_format: int) -> str:
    if newest_format >= 3 and dice.random() < 0.2:
        setting = "set " + dice.choice(FORMAT_3_SETTINGS)
        return dice.choice([setting, setting, f"infect {area(dice)} as delta"])
    if newest_format >= 2 and dice.random() < 0.4:
        return format_2_command(dice)
    name = dice.choice(list(SETTINGS))
    choices = {
        f"infect {area(dice)}": 4,
        f"{dice.choice(['vaccinate', 'cure'])} {area(dice)} {area(dice)}": 2,
        f"set {name} {dice.choice(SETTINGS[name])}": 4,
        f"step {dice.randint(1, 6)}": 6,
        "finish 40": 1,
        f"rewind {dice.randint(1, 8)}": 2,
        dice.choice(["undo", "rerun", "rerun new", "reset", "reset 3"]): 2,
        "say Look": 1,
    }
    return dice.choices(list(choices), list(choices.values()))[0]


def newest_format(program: str) -> int:
    def reads(number: int) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.txt").write_text(f"format {number}\nstatus\n")
            command = [program, "run", "a.txt"]
            done = subprocess.run(command, capture_output=True, check=False, cwd=folder)
        return done.returncode == 0

    return max(filter(reads, range(1, 10)))


def moments(program: str, flags: list[str], lines: list[str], folder: str) -> list[list[str]]:
    """What the program prints for each line: its reply, the status and the settings."""
    # Release 1 let a pending edit come early without time moving, as `step 0` does now.
    text = "".join(f"{line}\nstep 0\nshow 1-12,1-12\nset\nstatus\n" for line in lines)
    result = subprocess.run(
        [program, *flags, "-f", "3", "-t", "1", "--paused"],
        input=text,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
        cwd=folder,
        env={"XDG_STATE_HOME": folder},
    )
    parts: list[list[str]] = [[]]
    for printed in result.stdout.splitlines():
        parts[-1].append(printed)
        if printed.startswith("step="):
            parts.append([])
    if len(parts) != len(lines) + 1:
        sys.exit(f"{program} stopped early in {lines}.")
    return parts[:-1]


def facts(moment: list[str]) -> dict[str, str]:
    """The people shown, the settings and the keys of the status."""
    start = next(index for index, line in enumerate(moment) if line.startswith("period "))
    rows = [line for line in moment[start - 10 : start] if line.strip()[0].isdigit()]
    found = {"rows": "\n".join(rows)}
    for line in (MIGRATED.sub("", line) for line in moment[start:-1]):
        name, _, value = line.partition(" ")
        found[line if " for " in line else name] = value
    keys = [pair for pair in moment[-1].split() if not pair.startswith(CORRECTED_KEYS)]
    return found | {pair.partition("=")[0] + "=": pair for pair in keys}


def agree(old: list[str], new: list[str]) -> bool:
    """The new program may say more."""
    return facts(old).items() <= facts(new).items()


def said(moments: list[list[str]], words: str) -> bool:
    return any(words in line for moment in moments for line in moment)


def excuse(version: int, lines: list[str], after: list[list[str]]) -> str | None:
    """The corrected fault that explains a difference at the last of these lines."""
    went_back = any(line.startswith(GOING_BACK) for line in lines)
    if version == 1 and went_back and said(after, "came early"):
        return "an edit that had come early kept its own step"
    typed = "\n".join(lines)
    if version < 4 and re.search(r"set (r0 \d|disease)", typed):
        return "'r0' counted the contacts that are made"
    if version < 4 and "set escape" in typed:
        return "an escape seeded the immune, or left earlier immunity"
    if version < 4 and "infect center" in typed and "vaccinate" in typed:
        return "a first case at the center found someone healthy"
    if said(after[-1:], "Undid 'set disease"):
        return "'undo' took back a whole 'set disease'"
    return None


def compare(old: str, new: str, version: int, seed: int) -> str:
    """Says how far the programs agreed, or exits at a difference with no excuse."""
    dice = random.Random(seed)
    lines = ["infect random 2"] + [command(dice, version) for _ in range(dice.randint(4, 24))]
    flags = ["-n", dice.choice(["95", "400", "5000"]), "--seed", str(seed)]
    loading = ["load saved.txt", "step 3", "finish 60"]
    with tempfile.TemporaryDirectory() as folder:
        before = moments(old, flags, [*lines, "save saved.txt"], folder)
        after = moments(new, flags, lines, folder)
        saved = Path(folder, "saved.txt").read_text()
        old_load, new_load = (moments(p, flags, loading, folder) for p in (old, new))
        saving_again = ["load saved.txt; save again.txt; load again.txt", *loading[1:]]
        second_load = moments(new, flags, saving_again, folder)
    # A file that the old release could not load is held to the run that it saved.
    expected = before[-1:] if said(old_load[:1], "error:") else old_load
    if said(new_load[:1], "error:") or not all(map(agree, expected, new_load)):
        sys.exit(f"Seed {seed}: the programs read this file differently.\n{saved}")

    if not all(map(agree, new_load, second_load)):
        sys.exit(f"Seed {seed}: saving this file again changed it.\n{saved}")

    for end in range(1, len(lines) + 1):
        if not agree(before[end - 1], after[end - 1]):
            if reason := excuse(version, lines[:end], after[:end]):
                return "agreed until " + reason
            sys.exit(f"Seed {seed}, {' '.join(flags)}: they differ after {lines[:end]}.")
    return "agreed throughout"


def main() -> None:
    old, new = (str(Path(name).resolve()) for name in sys.argv[1:3])
    count = int(sys.argv[3]) if len(sys.argv) > 3 else 3000
    version = newest_format(old)
    with ThreadPoolExecutor(2) as pool:
        results = Counter(pool.map(lambda seed: compare(old, new, version, seed), range(count)))
    for result, scripts in results.most_common():
        print(f"{scripts} scripts {result}.")
    print(f"All {count} files that the old release saved gave the same outbreaks.")


if __name__ == "__main__":
    main()

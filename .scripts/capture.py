#!/usr/bin/env python3
"""Remakes docs/first-minute.gif, the README's animation, from the program running under tmux."""

import html
import itertools
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace

COLUMNS: int = 80
ROWS: int = 24
CELL_WIDTH: int = 8
CELL_HEIGHT: int = 16
INK: str = "#d8dade"
PAPER: str = "#17181c"
STYLE: str = 'shape-rendering="crispEdges" font-family="DejaVu Sans Mono, Menlo, monospace" font-size="13.3"'
FLAGS: str = "--seed 4217"
FRAMES_A_SECOND: int = 8
POINTER: str = '<path d="M0 0v15l4-4 3 7 2-1-3-7h6z" fill="#fff" stroke="#000" transform="translate({} {})"/>'
# Block characters are drawn as rectangles, which leave no seams: top and bottom, in eighths.
BLOCKS: dict[str, tuple[int, int]] = {"▀": (0, 4)} | {
    block: (7 - index, 8) for index, block in enumerate("▁▂▃▄▅▆▇█")
}
# Braille is drawn as dots, since many fonts lack it: the column and row of each bit.
NO_DOTS: int = 0x2800
DOTS: list[tuple[int, int]] = [
    (0, 0),
    (0, 1),
    (0, 2),
    (1, 0),
    (1, 1),
    (1, 2),
    (0, 3),
    (1, 3),
]


@dataclass(frozen=True)
class Pen:
    ink: str = INK
    paper: str = PAPER
    is_bold: bool = False
    is_reversed: bool = False

    def after(self, codes: list[int]) -> "Pen":
        pen = self
        while codes:
            code = codes.pop(0)
            if code in (38, 48):
                colour = "#{:02x}{:02x}{:02x}".format(*codes[1:4])
                pen = (
                    replace(pen, ink=colour)
                    if code == 38
                    else replace(pen, paper=colour)
                )
                codes = codes[4:]
            else:
                pen = {
                    0: Pen(),
                    1: replace(pen, is_bold=True),
                    7: replace(pen, is_reversed=True),
                    22: replace(pen, is_bold=False),
                    27: replace(pen, is_reversed=False),
                    39: replace(pen, ink=INK),
                    49: replace(pen, paper=PAPER),
                }.get(code, pen)
        return pen


class Film:
    """The program in a window of its own, with a frame taken whenever time passes."""

    def __init__(self, program: str, folder: str) -> None:
        self.frames: list[tuple[str, tuple[int, int] | None]] = []
        self._folder = folder
        self._pointer: tuple[int, int] | None = None
        self.tmux(
            "new",
            "-d",
            "-x",
            str(COLUMNS),
            "-y",
            str(ROWS),
            f"{shlex.quote(program)} {FLAGS}",
        )

    def tmux(self, *arguments: str) -> str:
        settings = {
            "XDG_STATE_HOME": self._folder,
            "COLORTERM": "truecolor",
            "LC_ALL": "C.UTF-8",
        }
        command = [
            "tmux",
            "-u",
            "-f",
            os.devnull,
            "-S",
            f"{self._folder}/socket",
            *arguments,
        ]
        return subprocess.check_output(
            command, env=os.environ | settings, encoding="utf-8"
        )

    def wait(self, frames: int) -> None:
        for _ in range(frames):
            time.sleep(1 / FRAMES_A_SECOND)
            self.frames.append(
                (self.tmux("capture-pane", "-p", "-e", "-N"), self._pointer)
            )

    def wait_for(self, text: str) -> None:
        for _ in range(200):
            if text in self.tmux("capture-pane", "-p"):
                return
            self.wait(1)
        sys.exit(f"The screen never showed '{text}'.")

    def enter(self, line: str) -> None:
        for character in line + "\r":
            self.tmux("send-keys", "-l", character)
            self.wait(1)
        self.wait(2)

    def mouse(self, code: int, x: int, y: int, end: str = "M") -> None:
        self._pointer = (x, y)
        self.tmux("send-keys", "-l", f"\x1b[<{code};{x};{y}{end}")
        self.wait(1)

    def click(self, label: str) -> None:
        rows = self.tmux("capture-pane", "-p").splitlines()
        y = max(index for index, row in enumerate(rows) if label in row)
        x = rows[y].index(label) + 3
        self.mouse(35, x, y + 1)
        self.wait(5)
        self.mouse(0, x, y + 1)
        self.mouse(0, x, y + 1, "m")


def capture(program: str, folder: str) -> list[tuple[str, tuple[int, int] | None]]:
    film = Film(program, folder)
    try:
        film.wait_for("GroupSize")
        film.frames.clear()
        film.wait(6)
        for line in ["400", "3", "0.15"]:
            film.enter(line)
        film.wait_for("Healthy 400")
        film.wait(6)
        film.enter("infect 5,5")
        film.wait_for("Everyone is sick")
        film.wait(8)
        film.click("Reset")
        film.click("Infect ")
        film.mouse(0, 5, 15)
        for step in range(1, 13):
            film.mouse(32, 5 + 2 * step, 15 - step)
        film.mouse(0, 29, 3, "m")
        film.enter("infect 5,5")
        film.wait_for("Over after")
        film.wait(16)
        return film.frames
    finally:
        film.tmux("kill-server")


def cells(screen: str) -> list[list[tuple[str, Pen]]]:
    rows: list[list[tuple[str, Pen]]] = [[]]
    pen = Pen()
    for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", screen, re.DOTALL):
        if character == "\n":
            rows.append([])
        elif character:
            swapped = replace(pen, ink=pen.paper, paper=pen.ink)
            rows[-1].append((character, swapped if pen.is_reversed else pen))
        else:
            pen = pen.after([int(code or 0) for code in codes.split(";")])
    return rows


def draw_dots(text: str, left: int, top: int, colour: str) -> str:
    dots = "".join(
        f"M{left + index * CELL_WIDTH + 4 * x} {top + 4 * y}h3v3h-3z"
        for index, character in enumerate(text)
        for bit, (x, y) in enumerate(DOTS)
        if ord(character) & ~0xFF == NO_DOTS and ord(character) >> bit & 1
    )
    return f'<path d="{dots}" fill="{colour}"/>' if dots else ""


def draw(row: list[tuple[str, Pen]], top: int) -> str:
    boxes, texts, left = "", "", 0
    for (block, pen), group in itertools.groupby(
        row, lambda cell: (BLOCKS.get(cell[0]), cell[1])
    ):
        text = "".join(character for character, _ in group)
        width = len(text) * CELL_WIDTH
        fills = [((0, 8), pen.paper)] if pen.paper != PAPER else []
        for (start, end), colour in fills + ([(block, pen.ink)] if block else []):
            y, height = top + start * CELL_HEIGHT // 8, (end - start) * CELL_HEIGHT // 8
            boxes += (
                f'<path d="M{left} {y}h{width}v{height}h-{width}z" fill="{colour}"/>'
            )
        boxes += draw_dots(text, left, top, pen.ink)
        weight = ' font-weight="bold"' if pen.is_bold else ""
        for index, character in enumerate("" if block else text):
            if character != " " and ord(character) & ~0xFF != NO_DOTS:
                x = left + index * CELL_WIDTH
                texts += f'<text x="{x}" y="{top + 12}" fill="{pen.ink}"{weight}>{html.escape(character)}</text>'
        left += width
    return boxes + texts


def picture(screen: str, pointer: tuple[int, int] | None) -> str:
    box = f"-8 -8 {COLUMNS * CELL_WIDTH + 16} {ROWS * CELL_HEIGHT + 16}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" {STYLE}>',
        f'<rect x="-8" y="-8" width="100%" height="100%" fill="{PAPER}"/>',
        *(draw(row, index * CELL_HEIGHT) for index, row in enumerate(cells(screen))),
    ]
    if pointer:
        lines.append(
            POINTER.format(
                (pointer[0] - 0.5) * CELL_WIDTH, (pointer[1] - 0.5) * CELL_HEIGHT
            )
        )
    return "\n".join([*lines, "</svg>"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for index, frame in enumerate(capture(sys.argv[1], folder)):
            convert = [
                "rsvg-convert",
                "--zoom",
                "1.25",
                "--output",
                f"{folder}/{index}.png",
            ]
            subprocess.run(convert, input=picture(*frame).encode(), check=True)
        palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
        source = ["-framerate", str(FRAMES_A_SECOND), "-i", f"{folder}/%d.png"]
        subprocess.run(
            [
                "ffmpeg",
                "-v",
                "error",
                "-y",
                *source,
                "-lavfi",
                palette,
                "docs/first-minute.gif",
            ],
            check=True,
        )


if __name__ == "__main__":
    main()

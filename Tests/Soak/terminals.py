"""The basic journey in real terminal emulators, with pictures for a person to look at."""

import re
import signal
from pathlib import Path

from desktop import COLUMNS, PROMPT, ROWS, Desktop
from sandbox import Failure, Sandbox, require

FONT = "DejaVu Sans Mono"
SAKURA = ("sakura", "--columns", f"{COLUMNS}", "--rows", f"{ROWS}", "--font", f"{FONT} 11", "-e")
KITTY_SIZE = ("-o", f"initial_window_width={COLUMNS}c", "-o", f"initial_window_height={ROWS}c")
EMULATORS = {
    "xterm": ("xterm", "-b", "0", "-fa", FONT, "-fs", "11", "-e"),
    "vte": SAKURA,
    "kitty": ("kitty", "-o", "remember_window_size=no", *KITTY_SIZE),
    "rxvt": ("urxvt", "+sb", "-b", "0", "-fn", f"xft:{FONT}:size=11", "-e"),
    # Inside a terminal that claims 24-bit colour, and with no alternate screen.
    "screen": (*SAKURA, "screen", "-c", "/dev/null"),
}
# The middle of the map pane, as a column and a row.
MIDDLE = (18, 12)
CONTROL_DRAG = ("keydown ctrl mousedown 1", "mouseup 1 keyup ctrl")
RIGHT_DRAG = ("mousedown 3", "mouseup 3")


def trial(program: Path, pictures: Path) -> None:
    pictures.mkdir(parents=True, exist_ok=True)
    for name in EMULATORS:
        for old in pictures.glob(f"{name}-*.png"):
            old.unlink()
    for name, emulator in EMULATORS.items():
        with Sandbox(program) as sandbox, Desktop(sandbox, emulator) as desktop:
            try:
                Journey(name, sandbox, desktop, pictures).make()
            except Failure as failure:
                desktop.photograph(pictures / f"{name}-failure.png")
                raise Failure(f"In {name}: {failure}") from None
        print(f"{name} passed", flush=True)
    print(f"The pictures are in {pictures}.")


class Journey:
    def __init__(self, name: str, sandbox: Sandbox, desktop: Desktop, pictures: Path) -> None:
        self.name = name
        self.folder = sandbox.folder
        self.desktop = desktop
        self.pictures = pictures
        self.files = 0

    def make(self) -> None:
        self._fill_in_the_form()
        self._scroll()
        self._drag()
        self._drag_a_rectangle()
        self._edit_a_line()
        self._press_a_button()
        self._suspend()
        self._resize()
        self._leave()

    def _fill_in_the_form(self) -> None:
        self.desktop.enter("contagion --paused --seed 1")
        self.desktop.wait_for("GroupSize")
        self._photograph("1-form")
        for answer in ("40k", "3", "0.1"):
            self.desktop.enter(answer)
        self.desktop.wait_for("40,000 people")
        self.desktop.enter("zoom fit; zoom in; zoom in; show center")

    def _scroll(self) -> None:
        """A click in one place reaches other people as the view moves."""
        row, column = self._person_in_the_middle()
        moves = {"Down": (1, 0), "Right": (0, 1), "Up": (-1, 0), "Left": (0, -1), "wheel": (1, 0)}
        for move, expected in moves.items():
            if move == "wheel":
                self.desktop.point(*MIDDLE, "click", "--repeat", "3", "5")
            else:
                self.desktop.press(*[f"shift+{move}"] * 2)
            after = self._person_in_the_middle()
            signs = tuple((a > b) - (a < b) for a, b in zip(after, (row, column), strict=True))
            require(signs == expected, f"{move} moved the view from {row, column} to {after}.")
            row, column = after

    def _person_in_the_middle(self) -> tuple[int, int]:
        self.desktop.enter("cure all")
        self._grid()
        self.desktop.point(*MIDDLE, "click", "1")
        sick = self._people("#")
        require(sick, "A click infected no one.")
        return min(sick)

    def _drag(self) -> None:
        column, row = MIDDLE
        self.desktop.enter("cure all")
        self._grid()
        self.desktop.point(column - 4, row - 2, "mousedown", "1")
        self.desktop.point(column, row)
        self.desktop.point(column + 4, row + 2, "mouseup", "1")
        rows, columns = zip(*self._people("#") or [(0, 0)], strict=True)
        require(min(len(set(rows)), len(set(columns))) > 1, "A drag drew no line.")

    def _drag_a_rectangle(self) -> None:
        """With the next brush. Each terminal keeps Shift for itself, and xterm Ctrl as well."""
        press, release = RIGHT_DRAG if self.name == "xterm" else CONTROL_DRAG
        column, row = MIDDLE
        self.desktop.enter("cure all")
        self._grid()
        self._click_on("Infect")
        self.desktop.point(column - 4, row - 2, *press.split())
        self.desktop.point(column + 4, row + 2, *release.split())
        people = self._people("v")
        rows, columns = (len({person[axis] for person in people}) for axis in (0, 1))
        is_rectangle = min(rows, columns) > 1 and len(people) == rows * columns
        require(is_rectangle, f"The rectangle vaccinated {people}.")
        self.desktop.enter("undo")

    def _edit_a_line(self) -> None:
        self.desktop.type("vacci\trow ")
        self.desktop.press("Home", "Delete", "v", "End", "2", "Return")
        self.desktop.press("Up", "BackSpace", "3", "Return")
        rows = [index for index, row in enumerate(self._grid(), 1) if "v" in row]
        require(rows == [2, 3], f"The edited lines vaccinated rows {rows}.")

    def _press_a_button(self) -> None:
        self.desktop.enter("infect center")
        self._grid()
        self._click_on("Step")
        self.desktop.enter("status")
        self.desktop.wait_for("step=1 ")
        self.desktop.enter("set sick-for 8; vaccinate random 15%; step 45; zoom fit")
        self._grid()
        self._photograph("2-outbreak")

    def _suspend(self) -> None:
        self.desktop.press("ctrl+z")
        self.desktop.wait_for_shell(128 + signal.SIGTSTP)
        length = len(self.desktop.output)
        self.desktop.enter("fg")
        self.desktop.wait("it repaints", lambda: b"40,000" in self.desktop.output[length:])

    def _resize(self) -> None:
        self.desktop.enlarge()
        self.desktop.wait("it fills the window", lambda: max(self.desktop.rows()) > ROWS + 8)
        self.desktop.enter("zoom in; zoom in; zoom in; show center")
        self._grid()
        self._photograph("3-larger")

    def _leave(self) -> None:
        self.desktop.enter("quit")
        self.desktop.wait_for_shell(0)
        if self.name == "screen":
            self._wait_for_the_outer_terminal()
        # A mouse report or a late reply would come before the command, and spoil it.
        self.desktop.point(1, 1, "click", "1")
        self.desktop.enter("touch clean")
        self.desktop.wait("the shell obeys", (self.folder / "clean").exists)
        self._photograph("4-shell")
        if self.name == "screen":
            self._check_gnu_screen()

    def _wait_for_the_outer_terminal(self) -> None:
        """GNU screen answers the program's last question itself, so one is sent through it."""
        length = len(self.desktop.output)
        self.desktop.enter(r"printf '\033P\033[5n\033\\'")
        self.desktop.wait("it answers", lambda: b"^[[0n" in self.desktop.output[length:])
        self.desktop.press("ctrl+u")

    def _check_gnu_screen(self) -> None:
        require(b"38;5;" in self.desktop.output, "It did not use 256 colours.")
        require(b"38;2;" not in self.desktop.output, "It used 24-bit colour.")
        copy = self.folder / "hardcopy"
        self.desktop.run("screen", "-X", "hardcopy", str(copy))
        self.desktop.wait("it is copied", lambda: copy.exists() and copy.stat().st_size)
        lines = copy.read_text(errors="replace").rstrip().splitlines()
        require(all(PROMPT in line for line in lines), f"The screen holds {lines}.")

    def _click_on(self, button: str) -> None:
        rows = self.desktop.rows()
        row = max((number for number, text in rows.items() if "Help" in text), default=0)
        require(button in rows.get(row, ""), f"There is no {button} button in {rows}.")
        self.desktop.point(rows[row].index(button) + 2, row, "click", "1")

    def _grid(self) -> list[str]:
        """The people as letters, once all the input so far has been dealt with."""
        self.files += 1
        path = self.folder / f"{self.files}.txt"
        self.desktop.enter(f"export {path.name}")
        self.desktop.wait(f"it writes {path.name}", path.exists)
        return path.read_text().splitlines()

    def _people(self, letter: str) -> list[tuple[int, int]]:
        rows = enumerate(self._grid(), 1)
        return [(row, found.end()) for row, text in rows for found in re.finditer(letter, text)]

    def _photograph(self, moment: str) -> None:
        self.desktop.photograph(self.pictures / f"{self.name}-{moment}.png")

"""Enough of a terminal to read what the program has drawn."""

import re

CLEAR = b"\x1b[2J"
END_OF_FRAME = b"\x1b[?2026l"
# A control, a string for the terminal (a question or an image), or text.
TOKEN = re.compile(r"\x1b\[([0-9;?]*)([A-Za-z])|\x1b[\]_].*?\x1b\\|([^\x1b]+)")
MODE = re.compile(rb"\x1b\[\?(7|25|1002|1006|1049|2004)([hl])")
MODES_ON_AT_FIRST = frozenset({b"7", b"25"})


class Screen:
    """It interprets output only when asked, and only since the last full repaint."""

    def __init__(self) -> None:
        self.repaints = 0
        self._modes = set(MODES_ON_AT_FIRST)
        self._unfinished = b""
        self._frames = bytearray()
        self._cells: dict[tuple[int, int], str] = {}
        self._row = self._column = 1

    @property
    def is_restored(self) -> bool:
        self._note_modes(self._unfinished)
        return self._modes == MODES_ON_AT_FIRST

    @property
    def last_words(self) -> str:
        """What followed the last frame, such as a crash's message."""
        return TOKEN.sub(r"\3", self._unfinished.decode(errors="replace"))

    def feed(self, data: bytes) -> None:
        frames, end, self._unfinished = (self._unfinished + data).rpartition(END_OF_FRAME)
        self._note_modes(frames)
        if CLEAR in frames:
            self.repaints += 1
            self._cells.clear()
            self._frames.clear()
        self._frames += frames.rpartition(CLEAR)[2] + end

    def text(self) -> str:
        return "\n".join(self.rows().values())

    def rows(self) -> dict[int, str]:
        """The rows that hold anything, by their numbers from 1."""
        for numbers, command, text in TOKEN.findall(self._frames.decode()):
            if command == "H":
                self._row, self._column = map(int, numbers.split(";"))
            elif command == "C":
                self._column += int(numbers)
            for character in text:
                self._cells[self._row, self._column] = character
                self._column += 1
        self._frames.clear()
        rows: dict[int, str] = {}
        for (row, column), character in sorted(self._cells.items()):
            rows[row] = rows.get(row, "").ljust(column - 1) + character
        return rows

    def _note_modes(self, data: bytes) -> None:
        for mode, setting in MODE.findall(data):
            (self._modes.add if setting == b"h" else self._modes.discard)(mode)

"""The program in a pseudo-terminal, as a job of a tiny shell so that it can be suspended."""

import contextlib
import fcntl
import os
import re
import select
import signal
import struct
import termios
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from sandbox import PATIENCE, Failure, Sandbox, require
from screen import Screen

ASK_STATUS = b"\x1b[5n"
READY = b"\x1b[0n"
CONTROL_C = b"\x03"
# A key that means nothing, but ends any escape sequence that was left open.
F5 = b"\x1b[15~"


class Ended(Exception):
    """The program ended while it was being waited for."""


def pasted(text: str) -> bytes:
    return b"\x1b[200~" + text.encode() + b"\x1b[201~"


class Window:
    """Use it in a `with`, which kills the program if it is still there."""

    def __init__(self, sandbox: Sandbox, arguments: str, answers: bool = True) -> None:
        """A terminal that `answers` tells the program when it has shown a frame."""
        self.screen = Screen()
        self.status: int | None = None
        self._answers = answers
        self._answers_owed = 0
        self._tail = b""
        self._is_stopped = False
        self._master, self._device = os.openpty()
        os.set_blocking(self._master, False)
        self._settings = termios.tcgetattr(self._device)
        if not answers:
            # The program cannot know when its last output has been read, so a Ctrl-C just after
            # it has left must not discard that output.
            self._settings[3] |= termios.NOFLSH
            termios.tcsetattr(self._device, termios.TCSANOW, self._settings)
        self.resize(80, 24)
        self._news, news = os.pipe()
        self._shell = os.fork()
        if self._shell == 0:
            os.close(self._master)
            self._be_shell(sandbox, arguments, news)
        os.close(news)
        self.process = self._read_news()

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, *_: object) -> None:
        if self.status is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process, signal.SIGKILL)
        os.kill(self._shell, signal.SIGKILL)
        os.waitpid(self._shell, 0)
        for descriptor in (self._master, self._device, self._news):
            os.close(descriptor)

    @property
    def is_restored(self) -> bool:
        return self.screen.is_restored and termios.tcgetattr(self._device) == self._settings

    def send(self, data: bytes) -> None:
        """Returns once the program has read it all."""
        unsent = bytearray(READY * self._answers_owed + data)
        self._answers_owed = 0

        def has_read_all() -> bool:
            with contextlib.suppress(BlockingIOError):
                del unsent[: os.write(self._master, unsent)]
            return not unsent and not select.select([self._device], [], [], 0)[0]

        self.wait("it reads its input", has_read_all, answering=False)

    def enter(self, line: str) -> None:
        self.send(pasted(line + "\n"))

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def suspend_and_resume(self) -> None:
        self.send(F5 + b"\x1a")
        self.wait("it stops", lambda: self._is_stopped)
        require(self.is_restored, "The terminal was not restored on Ctrl-Z.")
        termios.tcflush(self._device, termios.TCIFLUSH)
        self._is_stopped = False
        os.killpg(self.process, signal.SIGCONT)
        self.wait_for_full_screen()

    def wait_for_full_screen(self) -> None:
        self.wait("it takes the screen", lambda: not self.screen.is_restored)

    def wait_for(self, pattern: str) -> None:
        self.wait(f"it shows '{pattern}'", lambda: re.search(pattern, self.screen.text()))

    def look(self) -> str:
        """The screen, drawn afresh."""
        before = self.screen.repaints
        self.send(F5 + b"\x0c")
        self.wait("it repaints", lambda: self.screen.repaints > before)
        return self.screen.text()

    def wait_for_end(self) -> None:
        with contextlib.suppress(Ended):
            self.wait("it ends", lambda: False)

    def wait(self, goal: str, is_done: Callable[[], object], answering: bool = True) -> None:
        deadline = time.monotonic() + PATIENCE
        pause = 0.0002
        while self.status is None:
            if is_done():
                return
            if time.monotonic() > deadline:
                raise Failure(f"Waited in vain until {goal}:\n{self.screen.text()}")
            self._listen(pause)
            pause = min(pause * 1.5, 0.02)
            if answering and self._answers_owed:
                with contextlib.suppress(BlockingIOError):
                    os.write(self._master, READY * self._answers_owed)
                    self._answers_owed = 0
        raise Ended(f"It ended with status {self.status}: {self.screen.last_words}")

    def measure(self, name: str) -> int:
        """A number from the process's status in /proc; sizes are in kB."""
        text = Path(f"/proc/{self.process}/status").read_text()
        return int(text.split(f"\n{name}:")[1].split()[0])

    def _listen(self, seconds: float) -> None:
        ready = select.select([self._master, self._news], [], [], seconds)[0]
        if self._news in ready:
            state = self._read_news()
            if os.WIFSTOPPED(state):
                self._is_stopped = True
            else:
                self.status = os.waitstatus_to_exitcode(state)
        with contextlib.suppress(BlockingIOError):
            while data := os.read(self._master, 1 << 16):
                self.screen.feed(data)
                seen = self._tail + data
                self._answers_owed += seen.count(ASK_STATUS) if self._answers else 0
                self._tail = seen[1 - len(ASK_STATUS) :]

    def _read_news(self) -> int:
        return int.from_bytes(os.read(self._news, 4), "little")

    def _be_shell(self, sandbox: Sandbox, arguments: str, news: int) -> NoReturn:
        """Reports the job's id, and then each change in its state."""
        try:
            os.setsid()
            fcntl.ioctl(self._device, termios.TIOCSCTTY, 0)
            job = os.fork()
            if job == 0:
                self._be_job(sandbox, arguments)
            os.write(news, job.to_bytes(4, "little"))
            with contextlib.suppress(ChildProcessError):
                while True:
                    os.write(news, os.waitpid(job, os.WUNTRACED)[1].to_bytes(4, "little"))
            # The terminal would be hung up with the shell.
            time.sleep(PATIENCE)
        finally:
            os._exit(1)

    def _be_job(self, sandbox: Sandbox, arguments: str) -> NoReturn:
        os.setpgid(0, 0)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        os.tcsetpgrp(self._device, os.getpid())
        for standard in range(3):
            os.dup2(self._device, standard)
        sandbox.become_program(arguments)

"""What the random user does. It never types / or ~, so its files stay in its folder."""

import random
import string

from window import CONTROL_C, pasted

PRINTABLE = [c for c in string.printable[:95] if c not in "/~"]
# Without Ctrl-C, Ctrl-D, Ctrl-Z and Ctrl-\, which leave.
CONTROLS = [chr(c) for c in [*range(32), 127] if c not in (3, 4, 26, 28)]
ODD_TEXT = ["é", "漢", "🦠", "e\u0301", "\u00a0", "\u202e", "\u200d", "\ufeff", "–", "“", "\u0085"]
NAMED_KEYS = "[A [A [A [B [B [C [D [H [F OA OH [Z [3~ [5~ [6~ [15~ [1;2A [1;2B [1;2C [1;2D [1;5D"
REPLIES = ["]11;rgb:ffff/ffff/ffff\x1b\\", "]11;rgb:00/00/00\x07", "[?62;4c", "[I", "[12;3R"]
VI_COMMANDS = "hlwbeWBE0$^xXdDcCyYpPrRsSuU.,;fFtT|iaAIjkGnN?m`_#*=\\%-+123"
SETTINGS = {
    "infection-factor": "1 2 3 8 1000",
    "neighbours": "4 8",
    "contacts": "up-to at-least-one exactly",
    "targets": "healthy anyone",
    "chance": "0% 30% 0.9 100%",
    "travel": "0% 0% 1% 100%",
    "incubation": "0 0 1 3 200",
    "sick-for": "forever 1 2 5 300",
    "fatality": "0% 0% 5% 100%",
    "immune-for": "forever 0 1 8 100",
    "durations": "fixed random",
    "isolate": "0% 20% 100%",
    "capacity": "off 10 5%",
    "r0": "off 2 900",
    "mixing": "grid well-mixed",
    "disease": "flu measles",
    "away": "off 0% 10%",
    "lifespan": "forever 20",
    "seasons": "0% 50%",
    "protected-for": "forever 4",
    "symptoms-after": "0 2",
    "silent": "0% 30%",
    "trace": "0% 60%",
    "period": "1ms",
}
# Always in play, so that most of the time is spent in a running simulation.
STARTS = ["start", "start", "start", "resume", "infect random 2", "step 3"]
PLAIN_COMMANDS = (
    "pause,step,step 7,finish,finish 40,wait 5ms,wait,"
    "reset,reset 4,rerun,rerun new,rewind,rewind 9,undo,undo,status,set,set defaults,zoom in,"
    "zoom out,zoom fit,scroll down,scroll right 3,scroll up 999,brush cure,brush infect,"
    "brush vaccinate,help infect,help areas,examples,say a ${b} # c,infcet,step -1,"
    "keep,keep a,forget a,forget all,view map,view chart,view both,view compare,chart log,"
    "chart sick dead new_cases r,chart linear,ask Why?,settings,"
    "tag a random 30%,tag b within 2 of sick,untag a row 2,set chance x0.5 for a,"
    "set susceptibility x0 for b,brush tag a,status sick in a,highlight a,highlight off,plans,"
    "cancel 1,every 2: vaccinate within 1 of isolated,once sick > 5: after 3: set chance 30%,"
    "when new_cases < 1: say Quiet,at 9: infect random 2 except a,finish until sick > 9,"
    "when sick 200,goto 0,goto 12,overlay textbook,overlay school,overlay off,"
    "who,who center,view tree,infect random 2 as delta,set escape 50% for delta,subgroups,"
    "meets g1 g1=2 g2=1,set chance x0 between g1 and others,infect random 1 in g2,"
    "state ward is sick: lasts 3; state sick: each 20% to ward,move row 2 to ward,model,"
    "view model,model off,rerun time=continuous,rerun time=steps,chart ward,overlay mean,"
    "births vaccinated 50% or healthy,state exposed: then ward 40% or sick"
).split(",")
RARE_COMMANDS = (
    "back,help,random,save! a.txt,save! a.txt,load a.txt,play a.txt,load last,export! b.txt,"
    "export! b.csv,export! b.svg,export! b.png,load b.csv,lessons,subgroups 3,subgroups world,"
    "subgroups off,export! c.csv what=cases,export! c.svg what=tree,"
    "export! c.svg what=model"
).split(",")


class Actions:
    """Each public method returns the bytes of one action."""

    def __init__(self, dice: random.Random, side: int, uses_vi: bool) -> None:
        self.dice = dice
        self.side = side
        self.uses_vi = uses_vi
        self.size = (80, 24)
        # With every command in play at once, no run would live long enough to get interesting.
        self.commands = [c for c in PLAIN_COMMANDS if dice.random() < 0.5] + STARTS
        self.settings = dice.sample(list(SETTINGS), dice.randint(2, len(SETTINGS)))

    def any(self) -> bytes:
        kinds = (self.key, self.typed_command, self.paste, self.mouse, self.noise, self.way_out)
        return self.dice.choices(kinds, (60, 12, 6, 19, 1, 2))[0]()

    def new_size(self) -> tuple[int, int]:
        usual = (self.dice.randint(40, 140), self.dice.randint(12, 50))
        tiny = (self.dice.randint(0, 41), self.dice.randint(0, 13))
        self.size = self.dice.choices((usual, tiny, (400, 120)), (85, 13, 2))[0]
        return self.size

    def key(self) -> bytes:
        choose = self.dice.choice
        printable, control = choose(PRINTABLE), choose(CONTROLS)
        keys = (
            choose(VI_COMMANDS) if self.uses_vi else printable,
            printable,
            control,
            "\x1b" + choose((printable, printable, control)),
            "\x1b" + choose(NAMED_KEYS.split()),
            choose(("\r", "\t", "\x1b", "\x7f", " ", "+", "-", "\x12")),
            choose(ODD_TEXT),
        )
        return self.dice.choices(keys, (20, 15, 17, 15, 15, 15, 3))[0].encode()

    def typed_command(self) -> bytes:
        # Mostly on an empty line, so that most are understood.
        start = pasted("x") + CONTROL_C if self.dice.random() < 0.6 else b""
        return start + self._command().encode() + b"\r"

    def paste(self) -> bytes:
        lines = ["\n" + self._command() for _ in range(self.dice.randint(1, 4))]
        long = "9" * self.dice.choice((100, 4_090, 5_000))
        rest = self.dice.choices(("", "infect ", "\x1b[31m\t漢\0", long), (80, 10, 9, 1))[0]
        return pasted("".join(lines) + self.dice.choice(("\n", "\r\n", "\r")) + rest)

    def mouse(self) -> bytes:
        def report(code: int, end: str = "M") -> str:
            column, row = (self.dice.randint(1, length + 2) for length in self.size)
            return f"\x1b[<{code};{column};{row}{end}"

        button = self.dice.choice((0, 0, 0, 0, 1, 2, 4, 8, 16))
        press = report(button)
        moves = "".join(report(button + 32) for _ in range(self.dice.randint(1, 4)))
        wheel = report(self.dice.choice((64, 65, 66, 67, 68, 69, 72, 73, 80, 81)))
        gestures = (
            press + press[:-1] + "m",
            press + moves + report(button, "m"),
            wheel,
            press,
            moves,
            report(35),
        )
        return self.dice.choices(gestures, (30, 20, 25, 5, 5, 15))[0].encode()

    def noise(self) -> bytes:
        if self.dice.random() < 0.5:
            return ("\x1b" + self.dice.choice(REPLIES)).encode()
        return bytes(self.dice.randrange(128, 256) for _ in range(self.dice.randint(1, 6)))

    def way_out(self) -> bytes:
        """Ctrl-C or Ctrl-D, nearly always on a line with some text so that the visit goes on."""
        guard = pasted("x") if self.dice.random() < 0.995 else b""
        return guard + self.dice.choice((CONTROL_C, CONTROL_C, b"\x04"))

    def _command(self) -> str:
        choose = self.dice.choice
        name = choose(self.settings)
        commands = (
            f"{choose(('infect', 'infect', 'vaccinate', 'cure', 'cure', 'show'))} {self._area()}",
            f"set {name} {choose(SETTINGS[name].split())}",
            choose(self.commands),
            choose(RARE_COMMANDS),
        )
        command = self.dice.choices(commands, (32, 18, 47, 3))[0]
        return command + "; " + self._command() if self.dice.random() < 0.1 else command

    def _area(self) -> str:
        form = self.dice.choice(
            "{},{}|{},{} {},{}|{}-{},{}-{}|row {}|*,{}|center|all|random {}|random 9%|"
            "line {},{} {},{}|circle {},{} {}|ring {},{} {}".split("|")
        )
        return form.format(*(self.dice.randint(1, self.side + 1) for _ in range(4)))

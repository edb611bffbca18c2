"""Random models in continuous time with random stays, and the scenario that says each."""

from dataclasses import dataclass, field
from random import Random

CONTACTS = 10
UNINFECTED = ("healthy", "vaccinated")
PREAMBLE = f"set mixing well-mixed; set infection-factor {CONTACTS}; set time continuous\n"

Shares = dict[str, float]


def percent(share: float) -> str:
    return f"{100 * share:.6f}%"


def listed(shares: Shares) -> str:
    *first, last = shares
    return " or ".join([f"{name} {percent(shares[name])}" for name in first] + [last])


@dataclass
class State:
    look: str
    spreads: float = 0
    catches: float = 0
    lasts: float | None = None
    then: Shares = field(default_factory=dict)
    each: Shares = field(default_factory=dict)
    sheds: bool = False

    def line(self, name: str) -> str:
        traits = [f"catches x{self.catches}"]
        traits += [f"each {percent(rate)} to {to}" for to, rate in self.each.items()]
        if name != "healthy":
            traits.append(f"spreads x{self.spreads}")
        if self.lasts is not None:
            traits += [f"lasts {self.lasts}", f"then {listed(self.then)}"]
        if self.sheds:
            traits.append("sheds water")
        head = name if name == self.look else f"{name} is {self.look}"
        return f"state {head}: {', '.join(traits)}"


@dataclass
class Pool:
    spreads: float
    lasts: float


@dataclass
class Vector:
    each: int
    bites: float
    catches: float
    incubation: float
    infects: float
    lifespan: float


@dataclass
class Subgroup:
    share: float
    chance: float = 1
    susceptibility: float = 1


@dataclass
class Model:
    """The first cases are in the first subgroup."""

    states: dict[str, State]
    subgroups: list[Subgroup]
    chance: float = 0.01
    away: float = 0
    isolate: float = 0
    lifespan: int | None = None
    births: Shares = field(default_factory=lambda: {"healthy": 1})
    pool: Pool | None = None
    vector: Vector | None = None

    def scenario(self, size: int, first_cases: int) -> str:
        lines = [f"group-size {size}"]
        if len(self.subgroups) > 1:
            sizes = (f"g{n}={percent(own.share)}" for n, own in enumerate(self.subgroups))
            lines += ["subgroups " + " ".join(sizes), f"set away {percent(self.away)}"]
            for n, own in enumerate(self.subgroups):
                lines.append(f"set chance x{own.chance} for g{n}")
                lines.append(f"set susceptibility x{own.susceptibility} for g{n}")
        lines.append(PREAMBLE + f"set durations random; set chance {percent(self.chance)}")
        lines.append(f"set isolate {percent(self.isolate)}")
        lines += [state.line(name) for name, state in self.states.items()]
        if self.lifespan:
            lines += [f"set lifespan {self.lifespan}", f"births {listed(self.births)}"]
        if self.pool:
            lines.append(f"pool water: spreads x{self.pool.spreads}, lasts {self.pool.lasts}")
        if flies := self.vector:
            lines.append(
                f"vector flies: {flies.each} each, bites {flies.bites}, "
                f"catches {percent(flies.catches)}, incubation {flies.incubation}, "
                f"infects {percent(flies.infects)}, lifespan {flies.lifespan}"
            )
        where = " in g0" if len(self.subgroups) > 1 else ""
        return "\n".join([*lines, f"infect random {first_cases}{where}\n"])


def random_shares(dice: Random, names: list[str]) -> Shares:
    names = list(dict.fromkeys(names))
    cuts = [0, *sorted(dice.sample(range(1, 10), len(names) - 1)), 10]
    return {name: (cuts[n + 1] - cuts[n]) / 10 for n, name in enumerate(names)}


def random_states(dice: Random) -> dict[str, State]:
    """Every illness can end, and the uninfected fall ill only by catching it."""
    states = {
        "healthy": State("healthy", catches=dice.choice([1, 1, 0.8])),
        "exposed": State("exposed", lasts=dice.choice([0, 1.5, 4])),
        "sick": State("sick", spreads=1, lasts=dice.choice([1, 2.5, 6])),
        "recovered": State("recovered", catches=dice.choice([0, 0, 0.1])),
        "vaccinated": State("vaccinated", catches=dice.choice([0, 0.3])),
        "dead": State("dead"),
    }
    ways = {"exposed": ["sick"], "sick": [dice.choice(["recovered", "recovered", "healthy"])]}
    for number in range(dice.randint(0, 8)):
        name = f"own{number}"
        look = dice.choice([*states][:6] + ["sick", "exposed"])
        ways[dice.choice([old for old in ways if states[old].look not in UNINFECTED])].append(name)
        states[name] = State(look, lasts=dice.choice([1, 2, 5, 12]))
        if look in UNINFECTED:
            states[name].catches = dice.choice([0, 0.5, 1.5])
            ways[name] = ["healthy"]
        else:
            states[name].spreads = dice.choice([0, 0.5, 2])
            states[name].catches = dice.choice([0, 0, 0, 0.2]) if look != "sick" else 0
            ways[name] = [dice.choice(["recovered", "dead"]), *dice.sample([*states][1:], 1)]
    for name, onward in ways.items():
        state = states[name]
        if state.lasts and len(onward) > 1 and onward[-1] != name and dice.random() < 0.4:
            state.each = {onward.pop(): dice.choice([0.05, 0.3])}
        state.then = random_shares(dice, onward)
    if dice.random() < 0.3:
        states["recovered"].lasts = dice.choice([10, 40])
        states["recovered"].then = {"healthy": 1}
    if dice.random() < 0.3:
        states["healthy"].each = {"vaccinated": 0.005}
    return states


def random_model(dice: Random) -> Model:
    model = Model(random_states(dice), [Subgroup(1)], isolate=dice.choice([0, 0, 0.1]))
    if dice.random() < 0.5:
        other = Subgroup(0.6, dice.choice([0.5, 1, 1.5]), dice.choice([0.7, 1, 1.4]))
        model.subgroups = [Subgroup(0.4), other]
        model.away = dice.choice([0.02, 0.3])
    if dice.random() < 0.4:
        model.lifespan = dice.choice([30, 200])
        well = [name for name, state in model.states.items() if state.look in UNINFECTED]
        model.births = random_shares(dice, [dice.choice(well), "healthy"])
    if dice.random() < 0.4:
        model.pool = Pool(dice.choice([0.1, 0.5]), dice.choice([2, 10]))
        for name, state in model.states.items():
            state.sheds = name == "sick" or (
                state.look not in UNINFECTED and bool(state.lasts) and dice.random() < 0.3
            )
    if dice.random() < 0.4:
        model.vector = Vector(
            2, dice.choice([0.2, 0.4]), 0.5, dice.choice([0, 3]), 0.6, dice.choice([4, 10])
        )
    return model

"""A model as a list of reactions, solved in three ways that share no code with the program."""

from dataclasses import dataclass

import numpy as np
from models import CONTACTS, UNINFECTED, Model, Shares
from numpy.typing import NDArray
from scipy.integrate import solve_ivp

Numbers = NDArray[np.float64]
# A subgroup, a state or stock, and whether they are isolated.
Box = tuple[int, str, bool]
STOCKS = ("water", "clean flies", "incubating flies", "flies")


@dataclass
class Reaction:
    """It takes one from `source` and adds one to `target`, either of which may be nowhere."""

    kind: str
    source: Box | None
    target: Box | None
    # The rate is this, times the number in `source`, times the weighted sum of any `partners`.
    rate: float
    partners: dict[Box, float] | None = None


class Network:
    def __init__(self, model: Model, size: int) -> None:
        self.model = model
        self.sizes = [round(size * own.share) for own in model.subgroups]
        self.reactions: list[Reaction] = []
        self.boxes: list[Box] = []
        for home in range(len(self.sizes)):
            self.boxes += [(home, name, False) for name in [*model.states, *STOCKS]]
            self.boxes += [(home, name, True) for name in model.states if self.look(name) == "sick"]
        for box in self.boxes:
            if box[1] in model.states:
                self.add_ways_out(box)
        for home in range(len(self.sizes)):
            self.add_stocks(home)
        self.reactions = [own for own in self.reactions if own.rate > 0]

        # One more column stands for nowhere, and always holds 1.
        self.column: dict[Box | None, int] = {box: n for n, box in enumerate([*self.boxes, None])}
        self.sources = np.array([self.column[own.source] for own in self.reactions])
        self.weights = np.zeros((len(self.reactions), len(self.column)))
        self.changes = np.zeros_like(self.weights)
        for row, own in enumerate(self.reactions):
            partners = [(None, 1.0)] if own.partners is None else own.partners.items()
            for partner, weight in partners:
                self.weights[row, self.column[partner]] = own.rate * weight
            self.changes[row, self.column[own.source]] -= 1
            self.changes[row, self.column[own.target]] += 1
        self.changes[:, -1] = 0
        self.is_case = np.array([own.kind == "infection" for own in self.reactions])

    def look(self, name: str) -> str:
        return self.model.states[name].look if name in self.model.states else name

    def add(
        self,
        kind: str,
        box: Box,
        shares: Shares,
        rate: float,
        partners: dict[Box, float] | None = None,
    ) -> None:
        for name, share in shares.items():
            state = self.model.states[name]
            if state.lasts == 0:
                self.add(kind, box, state.then, rate * share, partners)
            else:
                target = (box[0], name, box[2] and state.look == "sick")
                self.reactions.append(Reaction(kind, box, target, rate * share, partners))

    def add_ways_out(self, box: Box) -> None:
        home, name, is_isolated = box
        model = self.model
        state = model.states[name]
        self.add("move", box, state.each, 1)
        if state.lasts:
            self.add("move", box, state.then, 1 / state.lasts)
        if model.lifespan:
            self.add("birth", box, model.births, 1 / model.lifespan)
        if state.look == "sick" and not is_isolated:
            self.reactions.append(Reaction("isolation", box, (home, name, True), model.isolate))
        openness = state.catches * model.subgroups[home].susceptibility
        self.add("infection", box, {"exposed": 1}, openness / self.sizes[home], self.force(home))

    def force(self, home: int) -> dict[Box, float]:
        """How many of a subgroup one of each box would infect in a step, if all could catch it."""
        model = self.model
        force: dict[Box, float] = {}
        for other, subgroup in enumerate(model.subgroups):
            rate = CONTACTS * model.chance * subgroup.chance
            for name, state in model.states.items():
                reach = 1 - model.away if other == home else model.away
                force[other, name, False] = rate * reach * state.spreads
            if model.pool and other == home:
                force[home, "water", False] = rate * model.pool.spreads
        if model.vector:
            force[home, "flies", False] = model.vector.bites * model.vector.infects
        return force

    def add_stocks(self, home: int) -> None:
        states = self.model.states
        water, clean, incubating, flies = ((home, name, False) for name in STOCKS)
        if pool := self.model.pool:
            shedders = {(home, name, False): 1.0 for name in states if states[name].sheds}
            self.reactions.append(Reaction("feeding", None, water, 1, shedders))
            self.reactions.append(Reaction("move", water, None, 1 / pool.lasts))
        if vector := self.model.vector:
            bitten = {(home, name, False): states[name].spreads for name in states}
            rate = vector.bites * vector.catches / self.sizes[home]
            first = incubating if vector.incubation else flies
            self.reactions.append(Reaction("feeding", clean, first, rate, bitten))
            self.reactions.append(Reaction("move", flies, clean, 1 / vector.lifespan))
            if vector.incubation:
                self.reactions.append(Reaction("move", incubating, clean, 1 / vector.lifespan))
                self.reactions.append(Reaction("move", incubating, flies, 1 / vector.incubation))

    def start(self, first_cases: int) -> Numbers:
        counts = np.zeros(len(self.column))
        counts[-1] = 1
        for home, size in enumerate(self.sizes):
            counts[self.column[home, "healthy", False]] = size
            if self.model.vector:
                counts[self.column[home, "clean flies", False]] = size * self.model.vector.each
        counts[self.column[0, "healthy", False]] -= first_cases
        counts[self.column[0, "sick", False]] += first_cases
        return counts

    def rates(self, counts: Numbers) -> Numbers:
        rates: Numbers = counts[..., self.sources] * (counts @ self.weights.T)
        return rates

    def counted_as(self, key: str) -> Numbers:
        """1 for each column that a key of `status` counts."""
        return np.array([key in (name, self.look(name)) for _, name, _ in self.boxes] + [0.0])

    def solve(self, first_cases: int, steps: int) -> dict[str, Numbers]:
        """The differential equations, at each step from 0."""
        solution = solve_ivp(
            lambda _, counts: self.rates(counts) @ self.changes,
            (0, steps),
            self.start(first_cases),
            method="DOP853",
            t_eval=np.arange(steps + 1),
            rtol=1e-9,
            atol=1e-6,
        )
        return {key: self.counted_as(key) @ solution.y for key in self.model.states}

    def r0(self) -> float:
        """The largest eigenvalue of F V⁻¹ among the plain healthy, with no isolation.

        Only a person's infection is in F, so it counts from person to person.
        """
        start = self.start(0)
        new = np.zeros((len(start), len(start)))
        moves = 1e-12 * np.eye(len(start))
        for row, own in enumerate(self.reactions):
            source = self.column[own.source]
            target = self.column[own.target]
            if own.kind == "infection":
                new[target] += start[source] * self.weights[row]
            elif own.kind == "feeding":
                moves[target] -= start[source] * self.weights[row]
            elif own.kind != "isolation" and start[source] == 0:
                moves[source, source] += own.rate
                moves[target, source] -= own.rate * (own.kind == "move")
        infected = np.ix_(start == 0, start == 0)
        matrix = new[infected] @ np.linalg.inv(moves[infected])
        return float(np.abs(np.linalg.eigvals(matrix)).max())

    def gillespie(self, runs: int, steps: int, seed: int) -> dict[str, Numbers]:
        """Exact runs from one case, side by side. The peak is the first, among whole steps."""
        dice = np.random.default_rng(seed)
        counts = np.tile(self.start(1), (runs, 1))
        time = np.zeros(runs)
        cases = np.ones(runs)
        peak = np.ones(runs)
        peak_step = np.zeros(runs)
        is_sick = self.counted_as("sick")
        well = sum(self.counted_as(key) for key in (*UNINFECTED, "clean flies"))
        going = np.arange(runs)
        while going.size:
            own = counts[going]
            sums = self.rates(own).cumsum(axis=1)
            later = time[going] + dice.exponential(size=going.size) / (sums[:, -1] + 1e-300)
            step = np.floor(time[going]) + 1
            sick = own @ is_sick
            is_peak = (step < later) & (sick > peak[going])
            peak[going[is_peak]] = sick[is_peak]
            peak_step[going[is_peak]] = step[is_peak]
            time[going] = later
            # Once only the uninfected are left, no one can fall ill.
            goes_on = (later < steps) & (own @ (1 - well) > 1)
            going = going[goes_on]
            sums = sums[goes_on]
            chosen = (sums < dice.random((going.size, 1)) * sums[:, -1:]).sum(axis=1)
            counts[going] += self.changes[chosen]
            cases[going] += self.is_case[chosen]
        return {"total_cases": cases, "peak_step": peak_step}

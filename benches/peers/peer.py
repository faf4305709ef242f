"""Run one general solver on one instance, and print the result as JSON.

Usage: peer.py SOLVER SIDE TARGET SECONDS

Each run is a process of its own, because ortools and highspy each bundle
HiGHS and cannot be loaded together.
"""

from __future__ import annotations

import importlib
import json
import math
import sys
import time
from fractions import Fraction
from typing import Any

from peer_model import UNBOUNDED, Model

# The solutions found, the bound, and whether the solver finished.
Run = tuple[list[list[float]], float, bool]


def run_cp_sat(library: Any, model: Model, seconds: float) -> Run:  # noqa: ANN401
    """Solve with CP-SAT's full portfolio, which needs eight workers."""
    problem = library.CpModel()
    variables = [problem.new_int_var(0, upper, "") for upper in model.upper]
    for low, terms, high in model.rows:
        total = sum(factor * variables[index] for index, factor in terms)
        problem.add_linear_constraint(total, low, high)
    problem.minimize(sum(variables[index] for index in model.wall))
    solver = library.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = 8
    solver.parameters.fill_additional_solutions_in_response = True
    solver.parameters.solution_pool_size = 20
    status = solver.solve(problem)
    pool = [list(s.values) for s in solver.response_proto.additional_solutions]
    return pool, solver.best_objective_bound, status == library.OPTIMAL


def run_highs(library: Any, model: Model, seconds: float) -> Run:  # noqa: ANN401
    """Solve with HiGHS; flows are continuous."""
    solver = library.Highs()
    for name, value in (("output_flag", False), ("time_limit", seconds)):
        solver.setOptionValue(name, value)
    for index, upper in enumerate(model.upper):
        solver.addVar(0, upper)
        if upper == 1:
            solver.changeColIntegrality(index, library.HighsVarType.kInteger)
    for index in model.wall:
        solver.changeColCost(index, 1)
    for low, terms, high in model.rows:
        lower = -library.kHighsInf if low == -UNBOUNDED else low
        solver.addRow(lower, high, len(terms), *zip(*terms, strict=True))
    solver.run()
    solution = solver.getSolution()
    pool = [list(solution.col_value)] if solution.value_valid else []
    finished = solver.getModelStatus() == library.HighsModelStatus.kOptimal
    return pool, solver.getInfo().mip_dual_bound, finished


PEERS = {
    "cp-sat": ("ortools.sat.python.cp_model", run_cp_sat),
    "highs": ("highspy", run_highs),
}


def main() -> None:
    """Solve with a flow, or with cuts added between rounds."""
    name, side, target, limit = sys.argv[1:]
    peer, connectivity = name.split("/")
    module, run = PEERS[peer]
    library = importlib.import_module(module)
    model = Model(int(side), Fraction(target))
    if connectivity == "flow":
        model.add_flow()
    began, bound, finished = time.perf_counter(), 0, True
    found: list[int] = []
    while finished and bound not in found:
        left = float(limit) - (time.perf_counter() - began)
        pool, relaxed, finished = run(library, model, max(left, 0.01))
        bound = max(bound, math.ceil(max(relaxed, 0) - 1e-6))
        for values in pool:
            if (count := model.obstacles(values)) is None:
                model.add_cuts(values)
            else:
                found.append(count)
        finished = finished and left > 0
    seconds = time.perf_counter() - began
    best = min(found, default=None)
    json.dump({"best": best, "bound": bound, "seconds": seconds}, sys.stdout)


if __name__ == "__main__":
    main()

"""Finds the temperature at which a simulated culture grows fastest, by its demand for oxygen."""

import math
from pathlib import Path

import optuna

import labgate

RECIPE = Path(__file__).with_name("growth.yaml")


def growth_per_h(trial: optuna.Trial) -> float:
    celsius = trial.suggest_float("celsius", 28, 44, step=0.1)
    run = bench.run(recipe=RECIPE, parameters={"temperature": f"{celsius:.1f} °C"})
    demand = 100 - run.readings(every="10s")["oxygen.do_percent"]
    rate = math.log(demand.iloc[-30:].mean() / demand.iloc[-300:-270].mean()) / 0.75  # 45 min apart
    return rate if run.outcome == "succeeded" else math.nan


with labgate.simulate(RECIPE.with_name("culture-bench.yaml"), plant="fed-batch") as bench:
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=1))
    study.optimize(growth_per_h, n_trials=20)
    print(study.best_params, f"{study.best_value:.3f} per hour")

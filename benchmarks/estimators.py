"""Time the estimators beside scikit-learn's, check the fits, and print Markdown tables.

python benchmarks/estimators.py [real] [trees] [logistic] [predict] [growth] [hard] [--seed N]
"""

import argparse
import platform
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np
import sklearn
from scipy.special import log_softmax
from sklearn import linear_model, tree
from sklearn.base import clone
from threadpoolctl import threadpool_info, threadpool_limits

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import estimator_cases as cases  # noqa: E402
import estimator_real_tables as real_tables  # noqa: E402

import helpers  # noqa: E402

OPTIMUM = 1e-6  # a peer has reached the optimum when its objective is within this share of ours
TREE_COLUMNS = "Training score, ours / theirs", "Leaves, ours / theirs"
LOGISTIC_COLUMNS = "Peer and `tol`", "Peer above ours by"
unequal: list[str] = []


def race(*jobs: Callable, seconds: float = 1.0) -> list[float]:
    """The best CPU time of each job. They take turns, so a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    while len(times[0]) < 2 or (sum(map(sum, times)) < seconds and len(times[0]) < 200):
        for job, record in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            record.append(time.process_time() - start)
    return [min(record) for record in times]


def peak_bytes(job: Callable) -> int:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def row(*cells: Any) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row("---", *["---:"] * (len(columns) - 1))


def describe(name: str, options: dict) -> str:
    return ", ".join([name, *(f"`{key}={value!r}`" for key, value in options.items())])


def both_trees(y: np.ndarray, options: dict) -> tuple[Any, Any]:
    kind = "DecisionTreeRegressor" if y.dtype.kind == "f" else "DecisionTreeClassifier"
    return getattr(helpers, kind)(**options), getattr(tree, kind)(**options)


def time_fits(title: str, matches: Iterator[tuple], *columns: str, seconds: float = 1) -> float:
    """Each match is a name, a table, the two models, and a judge that describes the two fits."""
    heading(
        title, "Table", "Shape", "Ours, ms", "scikit-learn, ms", "Ratio", "Our peak, MB", *columns
    )
    ratios, slower = [], []
    for name, table, ours, peer, judge in matches:
        mine, theirs = race(partial(ours.fit, *table), partial(peer.fit, *table), seconds=seconds)
        peak, (is_equal, *notes) = peak_bytes(partial(ours.fit, *table)), judge(ours, peer, *table)
        ratios.append(theirs / mine)
        slower.extend([name] if theirs > 0.005 and mine > theirs else [])
        unequal.extend([] if is_equal else [name])
        figures = (
            f"{figure:,.1f}" for figure in (mine * 1e3, theirs * 1e3, ratios[-1], peak / 1e6)
        )
        row(name, "{:,} x {:,}".format(*table[0].shape), *figures, *notes)
    print(f"\nGeometric mean of the ratios: **{geometric_mean(ratios):.2f}**.")
    print(f"Slower where scikit-learn takes over 5 ms: {'; '.join(slower) or 'none'}.")
    return geometric_mean(ratios)


def judge_trees(ours: Any, peer: Any, X: np.ndarray, y: np.ndarray) -> tuple:
    # Ties are broken differently, so the trees may differ a little.
    scores = ours.score(X, y), peer.score(X, y)
    # Ours also makes splits that gain nothing, or next to nothing. Those do not count.
    pruned = clone(ours).set_params(ccp_alpha=max(ours.ccp_alpha, 1e-12 * y.var())).fit(X, y)
    leaves = pruned.get_n_leaves(), peer.get_n_leaves()
    is_equal = scores[0] >= scores[1] - 0.002 and leaves[0] <= 1.05 * leaves[1] + 2
    return is_equal, "{:.3f} / {:.3f}".format(*scores), "{:,} / {:,}".format(*leaves)


def trees(title: str = "Fitting a tree", tables: Callable = cases.tree_cases) -> None:
    matches = (
        (describe(name, options), table, *both_trees(table[1], options), judge_trees)
        for name, table, options in tables()
    )
    time_fits(title, matches, *TREE_COLUMNS)


def objective(model: Any, X: np.ndarray, y: np.ndarray, C: float | None) -> float:
    penalty = (model.coef_**2).sum() / 2 / (C or 1) / len(y)
    scores = model.decision_function(X)  # probabilities would round beside an outlier
    scores = scores if scores.ndim == 2 else np.column_stack([0 * scores, scores])
    return penalty - log_softmax(scores, axis=1)[np.arange(len(y)), y].mean()


def fastest_peer(table: cases.Table, options: dict) -> Any:
    """The faster solver, each with the loosest `tol` at which it reaches the optimum."""
    X, y = table
    strength = options
    if "C" in options and hasattr(linear_model.LogisticRegression(), "alpha"):  # renamed in 1.10
        strength = {"alpha": 1 / options["C"]}
    ours = helpers.LogisticRegression(**options).fit(X, y)
    target, finishers = objective(ours, X, y, ours.C) * (1 + OPTIMUM), []
    for solver in ("newton-cholesky", "lbfgs"):
        for tol in (1e-4, 1e-5, 1e-6, 1e-7, 1e-8):
            peer = linear_model.LogisticRegression(
                solver=solver, tol=tol, max_iter=1000, **strength
            )
            if objective(peer.fit(X, y), X, y, ours.C) <= target:
                finishers.append(peer)
                break
            if peer.n_iter_[0] == peer.max_iter:
                break
    if not finishers:
        sys.exit(f"Neither peer reaches the optimum on the table of shape {X.shape}.")
    times = race(*(partial(peer.fit, X, y) for peer in finishers), seconds=0.3)
    return finishers[np.argmin(times)]


def judge_logistic(ours: Any, peer: Any, X: np.ndarray, y: np.ndarray) -> tuple:
    excess = objective(peer, X, y, ours.C) / objective(ours, X, y, ours.C) - 1
    return excess > -1e-8, f"{peer.solver}, {peer.tol:.0e}", f"{excess:.0e}"


def logistic(
    title: str = "Fitting logistic regression", tables: Callable = cases.logistic_cases
) -> None:
    matches = (
        (
            name,
            table,
            helpers.LogisticRegression(**options),
            fastest_peer(table, options),
            judge_logistic,
        )
        for name, table, options in tables()
    )
    time_fits(title, matches, *LOGISTIC_COLUMNS)


def real(seed: int) -> None:
    """Both sides with their default settings, on real tables of any length and on long ones."""
    means = {}
    for rows, count in ((50, 80), (5000, 40)):
        labelled = real_tables.sample(count, seed, rows)
        amounts = real_tables.sample(count, seed, rows, regression=True)
        for name, tables in (("Classification trees", labelled), ("Regression trees", amounts)):
            title = f"{name}, {len(tables)} real tables of {rows:,} rows or more"
            matches = ((n, (X, y), *both_trees(y, {}), judge_trees) for n, X, y in tables)
            means[title] = time_fits(title, matches, *TREE_COLUMNS, seconds=0.1)
        both = f"Both kinds of tree, on those {2 * count} tables"
        means[both] = geometric_mean(list(means.values())[-2:])
        title = f"Logistic regression, {count} real tables of {rows:,} rows or more, scaled"
        models = helpers.LogisticRegression(), linear_model.LogisticRegression()
        matches = ((n, cases.standardised((X, y)), *models, judge_logistic) for n, X, y in labelled)
        means[title] = time_fits(title, matches, *LOGISTIC_COLUMNS, seconds=0.1)
    heading("Real tables in short", "Fit", "Geometric mean of the ratios")
    for title, mean in means.items():
        row(title, f"{mean:.2f}")


def predict() -> None:
    heading("Predicting", "Model, fitted on 20,000 rows", "Ratio, 1 row", "Ratio, 100,000 rows")
    two, five = cases.classes(100_000, 20), cases.classes(100_000, 20, 5)
    amounts, census = cases.amounts(100_000, 20), cases.census(100_000)
    for name, (X, y), models in [
        ("tree, depth 5", two, both_trees(two[1], {"max_depth": 5})),
        ("full tree", two, both_trees(two[1], {})),
        ("full tree, five classes", five, both_trees(five[1], {})),
        ("full tree, census", census, both_trees(census[1], {})),
        ("full tree, a fifth missing", cases.with_missing(two), both_trees(two[1], {})),
        ("full regression tree", amounts, both_trees(amounts[1], {})),
        ("logistic", two, (helpers.LogisticRegression(), linear_model.LogisticRegression())),
        (
            "logistic, five classes",
            five,
            (helpers.LogisticRegression(), linear_model.LogisticRegression()),
        ),
    ]:
        fitted = [model.fit(X[:20_000], y[:20_000]) for model in models]
        times = [
            race(*(partial(m.predict, rows) for m in fitted), seconds=0.4) for rows in (X[:1], X)
        ]
        row(name, *(f"{theirs / mine:.2f}" for mine, theirs in times))


def growth() -> None:
    title = "From 100,000 to 1,000,000 rows by 20 columns"
    heading(title, "Model", "Seconds for 1,000,000", "Time grows by", "Peak memory / size of `X`")
    five_classes = partial(cases.independent, n_classes=5)

    def with_missing(rows: int, columns: int) -> cases.Table:
        return cases.with_missing(five_classes(rows, columns))

    models: list[tuple[str, Callable, Any]] = [
        ("tree, depth 6", cases.independent, helpers.DecisionTreeClassifier(6)),
        ("tree, depth 6, five classes", five_classes, helpers.DecisionTreeClassifier(6)),
        ("the same, a fifth missing", with_missing, helpers.DecisionTreeClassifier(6)),
        ("regression tree, depth 6", cases.amounts, helpers.DecisionTreeRegressor(6)),
        ("regression tree, depth 6, survey", cases.survey, helpers.DecisionTreeRegressor(6)),
        ("logistic", cases.independent, helpers.LogisticRegression()),
        ("logistic, five classes", five_classes, helpers.LogisticRegression()),
    ]
    for name, make, model in models:
        X, y = make(1_000_000, 20)
        big = partial(model.fit, X, y)
        short, long = race(partial(model.fit, X[:100_000], y[:100_000]), big)
        row(name, f"{long:.2f}", f"{long / short:.1f}", f"{peak_bytes(big) / X.nbytes:.1f}")


def hard() -> None:
    trees("Hard shapes for our trees", cases.hard_tree_cases)
    logistic("Hard shapes for our logistic regression", cases.hard_logistic_cases)


def main() -> None:
    jobs: list[Callable] = [real, trees, logistic, predict, growth, hard]
    parts = {job.__name__: job for job in jobs}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all if left out")
    parser.add_argument("--seed", type=int, default=0, help="chooses the real tables (default 0)")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(parts):
        parser.error(f"choose among {', '.join(parts)}")
    kernels = {pool["architecture"] for pool in threadpool_info() if "architecture" in pool}
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__}, scikit-learn "
        f"{sklearn.__version__}, BLAS kernel {'/'.join(kernels)}, one thread."
    )
    np.random.seed(0)  # for scikit-learn's ties. A random_state would slow its small fits.
    warnings.filterwarnings("ignore", module="sklearn")  # a peer that gives up is passed over
    with threadpool_limits(1):
        for name in arguments.parts or parts:
            real(arguments.seed) if name == "real" else parts[name]()
    if unequal:
        sys.exit(f"Our fit is worse than scikit-learn's on: {'; '.join(unequal)}")


if __name__ == "__main__":
    main()

"""Softmax regression over named features, by AdaGrad."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from cloze_addon.language.phrase_model import SCALE

_BATCH = 32


def fit(
    examples: Sequence[Sequence[str]],
    targets: Sequence[Sequence[float]],
    *,
    least_count: int,
    epochs: int,
    rate: float,
    dropout: float,
) -> dict[str, list[int]]:
    """A weight for each feature and outcome. `targets` are each example's outcome chances.

    Dropping features at random makes the model ready for words that it has not seen.
    """
    counts = Counter(chain.from_iterable(examples))
    names = [name for name, count in counts.items() if count >= least_count]
    row_of = {name: row for row, name in enumerate(names, 1)}  # row 0 pads, and stays zero
    table = np.zeros((len(examples), max(map(len, examples))), dtype=np.int32)
    for at, example in enumerate(examples):
        table[at, : len(example)] = [row_of.get(name, 0) for name in example]
    wanted = np.array(targets, dtype=np.float32)
    weights = np.zeros((len(names) + 1, wanted.shape[1]), dtype=np.float32)
    squares = np.full_like(weights, 0.3)
    random = np.random.default_rng(0)
    for _ in range(epochs):
        for batch in np.array_split(random.permutation(len(table)), len(table) // _BATCH + 1):
            rows = table[batch] * (random.random(table[batch].shape) >= dropout)
            scores = weights[rows].sum(axis=1) / (1 - dropout)
            odds = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors = odds / odds.sum(axis=1, keepdims=True) - wanted[batch]
            used, places = np.unique(rows, return_inverse=True)
            occurs = np.zeros((len(used), len(batch)), dtype=np.float32)
            occurs[places.reshape(rows.shape), np.arange(len(batch))[:, None]] = 1
            gradient = occurs @ errors
            squares[used] += gradient**2
            weights[used] -= rate * gradient / np.sqrt(squares[used])
            weights[0] = 0
    rounded = np.rint(weights[1:] * SCALE).astype(int).tolist()
    return {name: row for name, row in zip(names, rounded, strict=True) if any(row)}

"""The networks as the manual describes them, in integers that cannot overflow."""

import numpy as np


def dense(tensor, inputs):
    return inputs @ tensor[:-1] + tensor[-1] * 1024


def activate(sums):
    return np.clip(sums // 1024, 0, 1023)


def odds(sums, output):
    return int(activate(sums) @ output[0] + sums[0])


def gype_scores(tensors, samples):
    """The mover's lead on the next seat. A row's number is one too high, and 0 is none."""
    table, *heads, (floors,) = (tensor.astype(np.int64) for tensor in tensors)

    def summary(rows):
        dice = [table[die - 1].sum(0).clip(floors, 3577) for die in rows[8:].reshape(8, 12) if die.all()]
        return np.clip(table[rows[:8] - 1].sum(0) + sum(dice), 0, 1023)

    seats = iter(samples["rows"])
    for count in samples["board_counts"]:
        head, output = heads[2 * (count - 2) :][:2]
        summaries = [summary(next(seats)) for _ in range(count)]
        mover, follower = (
            odds(dense(head, np.hstack(summaries[seat:] + summaries[:seat])), output) for seat in (0, 1)
        )
        yield (mover - follower) * 247 // (256 * 1024)


def chess5d_scores(tensors, samples):
    pieces, board, summary, head, output, _, marks, around = (tensor.astype(np.int64) for tensor in tensors)
    table = np.vstack([pieces, marks])
    boards = iter(
        zip(samples["rows"].tolist(), samples["tallies"].astype(np.int64), samples["roles"], strict=True)
    )
    for count, overview in zip(samples["board_counts"], samples["overview"].astype(np.int64), strict=True):
        pools = np.zeros((5, summary.shape[1]), np.int64)
        for rows, tallies, role in (next(boards) for _ in range(count)):
            embedded = sum(table[row - 1] for row in rows if row)
            sketch = dense(summary, activate(dense(board, 32 * tallies[:128]) + 1024 * embedded))
            halves = np.clip([sketch // 1024, dense(around, 32 * tallies[128:]) // 1024], -16384, 16383)
            pools[role] += np.clip(sum(halves), 0, 1023)
        sums = dense(head, np.concatenate([np.minimum(pools, 4095).ravel(), 32 * overview]))
        yield odds(sums, output) * 247 // (256 * 1024)

"""The 5D network as the manual describes it, in integers that cannot overflow."""

import numpy as np


def dense(tensor, inputs):
    return inputs @ tensor[:-1] + tensor[-1] * 1024


def activate(sums):
    return np.clip(sums // 1024, 0, 1023)


def scores(tensors, samples):
    pieces, board, summary, head, output, _ = (tensor.astype(np.int64) for tensor in tensors)
    boards = iter(
        zip(samples["cells"].tolist(), samples["tallies"].astype(np.int64), samples["roles"], strict=True)
    )
    for count, overview in zip(samples["board_counts"], samples["overview"].astype(np.int64), strict=True):
        pools = np.zeros((5, 32), np.int64)
        for cells, tallies, role in (next(boards) for _ in range(count)):
            embedded = sum(pieces[64 * (kind - 1) + square] for square, kind in enumerate(cells) if kind)
            pools[role] += activate(dense(summary, activate(dense(board, 32 * tallies) + 1024 * embedded)))
        sums = dense(head, np.concatenate([np.minimum(pools, 4095).ravel(), 32 * overview]))
        yield int(activate(sums) @ output[0] + sums[0]) * 247 // (256 * 1024)

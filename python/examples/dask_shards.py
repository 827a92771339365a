"""Shards a large run over a Dask cluster, and gives the rows that one process would.

    pip install "dask[dataframe,distributed]"
    python dask_shards.py 1000000 rows                   # on this machine's cores
    python dask_shards.py 1000000000 rows --scheduler tcp://HOST:8786

A level depends only on its recipe, seed and index, so each worker makes a range of indices by itself.
On a cluster, every worker needs keymaze and must be able to write to the folder.
"""

import argparse
import os
from typing import Any

import dask.dataframe as dd
import keymaze
import pandas as pd
from dask.distributed import Client

COLUMNS = ["index", "id", "solvable", "steps", "difficulty", "tier"]


def shard(indices: range, **settings: Any) -> pd.DataFrame:
    """A row for each of these indices. Dask keeps the cores busy, so a shard takes one thread."""
    levels = keymaze.generate(
        len(indices),
        first_index=indices.start,
        # Keeping every candidate keeps a shard inside its range. Select from the rows afterwards.
        include_unsolvable=True,
        columns=COLUMNS,
        threads=1,
        **settings,
    )
    # Steps are floats only in a shard that has an unsolvable level, and all shards must agree.
    types = {"solvable": "boolean", "steps": "Int64", "id": "string", "tier": "string"}
    return pd.DataFrame(levels.stats, index=indices).astype(types)


def sharded(count: int, shard_size: int, *, seed: int, **recipe: Any) -> Any:
    """The first `count` levels of a seed, as a Dask data frame with a partition for each shard."""
    ranges = [range(first, min(first + shard_size, count)) for first in range(0, count, shard_size)]
    no_rows = shard(range(1), seed=seed, **recipe).iloc[:0]
    return dd.from_map(shard, ranges, meta=no_rows, seed=seed, **recipe)


def main() -> None:
    parser = argparse.ArgumentParser(description="Shards a run over a Dask cluster.")
    parser.add_argument("count", type=int, help="how many levels to make")
    parser.add_argument("folder", help="where to write their rows, as Parquet")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--preset", default="classic")
    parser.add_argument("--shard-size", type=int, default=100_000)
    parser.add_argument(
        "--scheduler", help="the address of a cluster; by default, one is started here"
    )
    args = parser.parse_args()
    if os.path.exists(args.folder):
        parser.error(f"{args.folder} exists, and its files would mix with the new ones")

    local = {} if args.scheduler else {"dashboard_address": None}
    with Client(args.scheduler, **local):
        rows = sharded(args.count, args.shard_size, seed=args.seed, preset=args.preset)
        rows.to_parquet(args.folder, write_index=False)
        share = dd.read_parquet(args.folder)["solvable"].mean().compute()
    print(f"{share:.1%} of {args.count:,} levels are solvable. Their rows are in {args.folder}.")


if __name__ == "__main__":
    main()

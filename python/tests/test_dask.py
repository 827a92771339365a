import io
import subprocess
import sys
from pathlib import Path

import pandas as pd
from dask.distributed import LocalCluster

EXAMPLE = Path(__file__).parents[1] / "examples" / "dask_shards.py"


def test_a_run_sharded_over_a_cluster_has_the_rows_of_one_process(command):
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster:
        # Twelve shards, of which the last has one level.
        flags = ["--seed", "7", "--shard-size", "200", "--scheduler", cluster.scheduler_address]
        subprocess.run([sys.executable, EXAMPLE, "2201", "rows", *flags], check=True)
    rows = pd.read_parquet("rows").sort_values("index", ignore_index=True)
    command("generate", "-n", "2201", "--seed", "7", "--columns", ",".join(rows), "-o", "one")
    assert len(list(Path("rows").iterdir())) == 12
    found = pd.read_csv(io.StringIO(rows.to_csv(index=False)))
    pd.testing.assert_frame_equal(found, pd.read_csv("one/stats.csv"))

"""Makes a Ductus training set on a Dask cluster, one task a shard.

    python make_dataset.py --shards 16 -- --count 100000 --effects scan -o lines

Everything after -- goes to `ductus dataset`. Every worker needs ductus, and must see the text, the hands and the
output folder at the same paths. When a worker is lost, Dask runs its shard again, and the shard resumes.
"""

import argparse
import os
import subprocess

from distributed import Client, LocalCluster, as_completed


def make_shard(index: int, shards: int, command: list[str], folder: str) -> None:
    done = subprocess.run(
        [*command, "--jobs", "1", "--shard", f"{index}/{shards}"], cwd=folder, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise RuntimeError(f"shard {index} exited with {done.returncode}: {done.stderr.strip()}")


def make_dataset(client: Client, shards: int, command: list[str]) -> None:
    tasks = client.map(make_shard, range(shards), shards=shards, command=command, folder=os.getcwd(), pure=False, retries=2)
    for count, task in enumerate(as_completed(tasks), 1):
        task.result()
        print(f"{count} of {shards} shards", flush=True)


def local_cluster(workers: int) -> LocalCluster:
    # Dask runs any code that reaches it, and its default dashboard address, ":8787", means every interface.
    return LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--scheduler", help="address of a running scheduler (default: a cluster on 127.0.0.1)")
    parser.add_argument("--workers", type=int, default=2, help="workers of the cluster on 127.0.0.1")
    parser.add_argument("--shards", type=int, default=16)
    parser.add_argument("--ductus", default="ductus", help="the program's path on the workers")
    parser.add_argument("flags", nargs="+", help="for ductus dataset")
    args = parser.parse_args()
    command = [args.ductus, "dataset", *args.flags]
    if args.scheduler:
        with Client(args.scheduler) as client:
            make_dataset(client, args.shards, command)
    else:
        with local_cluster(args.workers) as cluster, Client(cluster) as client:
            make_dataset(client, args.shards, command)


if __name__ == "__main__":
    main()

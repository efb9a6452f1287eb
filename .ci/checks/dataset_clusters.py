"""Runs the cluster examples and compares their sets with a single run's. Only Dask runs on its real engine."""

import concurrent.futures
import os
import pathlib
import subprocess
import sys
import time

import psutil
import yaml
from distributed import Client
from make_dataset import local_cluster, make_dataset

FLAGS = ["--count", "4000", "--effects", "scan"]


def stored(folder: str) -> tuple[dict[str, bytes], bytes]:
    pictures = {path.name: path.read_bytes() for path in pathlib.Path(folder).rglob("*.png")}
    return pictures, b"".join(path.read_bytes() for path in sorted(pathlib.Path(folder).rglob("metadata.jsonl")))


def listening() -> set[str]:
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return {link.laddr.ip for process in processes for link in process.net_connections() if link.status == psutil.CONN_LISTEN}


def run_dask_and_lose_a_worker() -> None:
    with local_cluster(2) as cluster, Client(cluster) as client, concurrent.futures.ThreadPoolExecutor() as pool:
        assert listening() == {"127.0.0.1"}, listening()
        victim = psutil.Process(next(iter(client.run(os.getpid).values())))
        run = pool.submit(make_dataset, client, 4, ["ductus", "dataset", *FLAGS, "-o", "dask"])
        while not (victim.children() and any(pathlib.Path("dask").rglob("*.png"))):
            assert not run.done(), run.result()
            time.sleep(0.02)
        for process in (victim, *victim.children()):
            process.kill()
        run.result()


def run_slurm_tasks(script: pathlib.Path) -> None:
    for task in "01":
        slurm = {"SLURM_ARRAY_TASK_ID": task, "SLURM_ARRAY_TASK_COUNT": "2"}
        subprocess.run(["bash", script, *FLAGS, "-o", "slurm"], env=os.environ | slurm, check=True)


def run_last_kubernetes_pod(manifest: pathlib.Path) -> None:
    job = yaml.safe_load(manifest.read_text())["spec"]
    pathlib.Path("corpus.txt").write_text("one line")
    flags = job["template"]["spec"]["containers"][0]["args"]
    flags = [flag.replace("/data/", "").replace("$(SHARD)", str(job["completions"] - 1)) for flag in flags]
    done = subprocess.run(["ductus", "dataset", *flags, "--count", str(job["completions"])], check=True, capture_output=True)
    assert done.stdout.endswith(b": 1\n"), done.stdout


if __name__ == "__main__":
    examples = pathlib.Path(sys.argv[1])
    subprocess.run(["ductus", "dataset", *FLAGS, "-o", "single"], check=True)
    run_dask_and_lose_a_worker()
    run_slurm_tasks(examples / "slurm/dataset.sbatch")
    run_last_kubernetes_pod(examples / "kubernetes/dataset-job.yaml")
    assert stored("dask") == stored("slurm") == stored("single")
    print("the cluster examples give the set of a single run")

#!/usr/bin/env bash
# The real clients read every training-set format, PyTorch trains on a stream, and the cluster examples give the set of a single run.
set -euo pipefail
source .ci/install.sh
need_conda dataset-clients python=3.12 datasets webdataset pyarrow pillow dask-core distributed pytorch-cpu ruff

root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/bin/ductus" ./cmd/ductus
export PATH=$work/bin:$tools/dataset-clients/bin:$PATH
export HF_HOME=$work/cache HF_HUB_OFFLINE=1 HF_DATASETS_DISABLE_PROGRESS_BARS=1 PYTHONDONTWRITEBYTECODE=1

ruff check --quiet --no-cache examples/dask examples/pytorch .ci/checks/dataset_*.py
cd "$work"
python "$root/.ci/checks/dataset_clients.py" "$root/synth/dataset/testdata/form.toml"
OMP_NUM_THREADS=1 PYTHONPATH=$root/examples/pytorch python "$root/.ci/checks/dataset_stream.py"
PYTHONPATH=$root/examples/dask python "$root/.ci/checks/dataset_clusters.py" "$root/examples"

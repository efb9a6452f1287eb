#!/usr/bin/env bash
# Makes a Ductus training set as a Slurm array, one task a shard. The arguments go to `ductus dataset`:
#
#   sbatch dataset.sbatch --text corpus.txt --count 10000000 --effects scan --format webdataset -o lines
#
# The array must run from 0 without gaps, and the output folder must be on a shared file system.
# A requeued task resumes its shard. To finish failed tasks, submit the whole array again.
#SBATCH --job-name=ductus-dataset
#SBATCH --array=0-15
#SBATCH --cpus-per-task=4
#SBATCH --mem=1G
#SBATCH --time=01:00:00
#SBATCH --requeue
set -euo pipefail

exec ductus dataset "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"

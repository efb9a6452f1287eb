"""Trains a small line reader on samples that Ductus makes as they are needed, with no files.

    python train_on_stream.py --steps 3000 -- --text corpus.txt --effects scan

Everything after -- goes to `ductus dataset`. Each loader worker runs its own endless shard, so no sample comes twice.
"""

import argparse
import itertools
import shlex
import string

import numpy as np
import torch
import webdataset
from PIL import Image
from torch import nn

HEIGHT = 32
ALPHABET = "\0" + string.printable[:95]  # CTC's blank comes first
Batch = tuple[torch.Tensor, list[int], list[str]]


def collate(samples: list[tuple[Image.Image, str]]) -> Batch:
    """Returns the pictures as white ink padded to one width, with their own widths and their texts."""
    widths = [image.width for image, _ in samples]
    pictures = torch.zeros(len(samples), 1, HEIGHT, max(widths))
    for picture, (image, _) in zip(pictures, samples):
        picture[0, :, : image.width] = torch.from_numpy(1 - np.asarray(image.convert("L"), np.float32) / 255)
    return pictures, widths, [text for _, text in samples]


def loader(flags: list[str], workers: int, batch_size: int) -> torch.utils.data.DataLoader:
    command = ["ductus", "dataset", "--height", str(HEIGHT), "--format", "webdataset", "--jobs", "1", *flags, "-o", "-"]
    shards = ["pipe:" + shlex.join([*command, "--shard", f"{index}/{workers}"]) for index in range(workers)]
    # One writer writes several lines running, so the stream is shuffled.
    samples = webdataset.WebDataset(shards, shardshuffle=False).shuffle(500).decode("pil").to_tuple("png", "txt")
    return torch.utils.data.DataLoader(samples, batch_size, num_workers=workers, collate_fn=collate)


def reader() -> nn.Module:
    """A network that gives each character's log-probability for every second column."""

    def block(inputs: int, outputs: int, stride: tuple[int, int]) -> nn.Module:
        return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1), nn.BatchNorm2d(outputs), nn.ReLU())

    return nn.Sequential(
        block(1, 16, (2, 2)),
        block(16, 32, (2, 1)),
        block(32, 48, (2, 1)),
        nn.Flatten(1, 2),
        nn.Conv1d(48 * HEIGHT // 8, 128, 7, padding=3),
        nn.ReLU(),
        nn.Conv1d(128, len(ALPHABET), 1),
        nn.LogSoftmax(1),
    )


def train(batches: torch.utils.data.DataLoader, steps: int) -> list[float]:
    network, losses = reader(), []
    optimiser = torch.optim.AdamW(network.parameters(), 3e-3)
    for step, (pictures, widths, texts) in enumerate(itertools.islice(batches, steps), 1):
        targets = torch.tensor([ALPHABET.index(char if char in ALPHABET else "?") for text in texts for char in text])
        columns = network(pictures).permute(2, 0, 1)
        loss = nn.functional.ctc_loss(columns, targets, [width // 2 for width in widths], list(map(len, texts)), zero_infinity=True)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
        if step % 100 == 0 or step == steps:
            print(f"step {step}: loss {np.mean(losses[-100:]):.2f}", flush=True)
    return losses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--batch-size", type=int, default=8)
    parser.add_argument("flags", nargs="*", help="for ductus dataset")
    args = parser.parse_args()
    train(loader(args.flags, args.workers, args.batch_size), args.steps)


if __name__ == "__main__":
    main()

"""Runs the PyTorch example on an endless stream."""

import itertools

import train_on_stream

batches = train_on_stream.loader(["--effects", "scan", "--max-chars", "24"], workers=2, batch_size=8)

# The stream goes past the 1,000 samples of a default set, in each of the two shards, and repeats no picture.
pictures = [picture.sum().item() for batch, _, _ in itertools.islice(batches, 280) for picture in batch]
assert len(pictures) == 2240 and len(set(pictures)) > 2200, len(set(pictures))

losses = train_on_stream.train(batches, steps=30)
assert len(losses) == 30 and losses[-1] < losses[0] / 2, losses
print("a PyTorch loader trains on the stream")

"""Reads each training-set format with the library that its users read it with."""

import io
import json
import pathlib
import subprocess
import sys
from xml.etree import ElementTree

import datasets
import pyarrow.parquet
import webdataset
from PIL import Image

LABELS = ["null", "1,234.50", 'a, "b" 3/4', "NaN", "007", "2021-03-04", "<b> & \\n", "café £5"]
COUNT = 3 * len(LABELS)


def make(name: str, *flags: str, labels: list[str] = LABELS) -> pathlib.Path:
    pathlib.Path("labels.txt").write_text("\n".join(labels), encoding="utf8")
    command = ["ductus", "dataset", "--text", "labels.txt", "--count", str(COUNT), "--effects", "scan", *flags, "-o", name]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return pathlib.Path(name)


def check(rows: list[tuple[Image.Image, dict]]) -> None:
    assert len(rows) == COUNT, len(rows)
    assert {label["text"] for _, label in rows} == set(LABELS)
    for image, label in rows:
        image.load()
        assert image.size == (label["width"], 64)
        assert [word["text"] for word in label["words"]] == label["text"].split()
        assert len(label["lines"][0]["box"]) == 4


def check_hugging_face() -> None:
    for kind in ("imagefolder", "parquet", "webdataset"):
        whole = make(kind + "-whole", "--format", kind, "--ink")
        for shard in ("0/2", "1/2"):
            parts = make(kind + "-parts", "--format", kind, "--split", "train=2,test=1", "--shard", shard)
        for folder, splits in ((whole, {"train"}), (parts, {"train", "test"})):
            for loaded in (datasets.load_dataset(kind, data_dir=str(folder)), datasets.load_dataset(str(folder))):
                assert set(loaded) == splits, loaded
                rows = [row for split in loaded.values() for row in split]
                check([(row["png"], row["json"]) if kind == "webdataset" else (row["image"], row) for row in rows])


def check_webdataset() -> None:
    shards = [str(path) for path in pathlib.Path("webdataset-whole").glob("*.tar")]
    rows = list(webdataset.WebDataset(shards, shardshuffle=False).decode("pil"))
    check([(row["png"], row["json"]) for row in rows])
    assert all(row["txt"] == row["json"]["text"] == row["ink.json"]["text"] for row in rows)


def check_pyarrow() -> None:
    rows = pyarrow.parquet.read_table(list(pathlib.Path("parquet-whole").glob("*.parquet"))).to_pylist()
    check([(Image.open(io.BytesIO(row["image"]["bytes"])), row) for row in rows])
    assert all(json.loads(row["ink"])["text"] == row["text"] for row in rows)


def check_page_xml() -> None:
    path = next(make("pages", "--format", "pagexml", "--unit", "page", "--height", "400").rglob("*.xml"))
    page = ElementTree.parse(path).find("{*}Page")
    assert Image.open(path.with_name(page.get("imageFilename"))).height == int(page.get("imageHeight"))
    words = [word.findtext("{*}TextEquiv/{*}Unicode") for word in page.findall(".//{*}Word")]
    assert set(words) == set(" ".join(LABELS).split())


def check_forms(layout: str) -> None:
    for kind in ("imagefolder", "parquet", "webdataset"):
        folder = kind + "-forms"
        flags = ["--layout", layout, "--count", "6", "--height", "500", "--effects", "photo", "--split", "train=2,test=1", "--format", kind]
        subprocess.run(["ductus", "dataset", *flags, "-o", folder], check=True, stdout=subprocess.DEVNULL)
        rows = [row for split in datasets.load_dataset(kind, data_dir=folder).values() for row in split]
        assert len(rows) == 6, len(rows)
        for row in rows:
            image, label = (row["png"], row["json"]) if kind == "webdataset" else (row["image"], row)
            assert image.mode == "RGB" and image.size == (label["width"], 500)
            fields = {field["name"]: field for field in label["fields"]}
            assert fields["name"]["text"] == fields["signature"]["text"] != ""
            assert {fields["single"]["ticked"], fields["married"]["ticked"]} == {True, False}
            assert all(len(field["box"]) == 4 and len(field["polygon"]) >= 8 for field in fields.values())


if __name__ == "__main__":
    check_hugging_face()
    check_webdataset()
    check_pyarrow()
    check_page_xml()
    check_forms(sys.argv[1])
    print("datasets, webdataset and pyarrow read every label")

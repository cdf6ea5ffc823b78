"""Real training runs, on the smallest encoder that serves. It has no entailment head."""

import json
import random
import shutil
import socket
import sys

import pytest
from helpers import Run, jsonl, span, start
from huggingface_hub import snapshot_download

from factcheck import Checker, FactcheckError

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
TRAIN = (
    f"fc-train train.jsonl --dev dev.jsonl --encoder {ENCODER} "
    "--epochs 4 --learning-rate 0.002 --evaluations 4"
)
PEOPLE = "baker pilot nurse farmer judge singer tailor miner".split()
THINGS = "boat piano horse lamp truck clock camera ladder drum tent".split()


def records(count, seed):
    """Half name a thing that is not in their source. Only a comparison of the two tells which."""
    rng = random.Random(seed)
    for number in range(count):
        (buyer, other), (bought, lost, absent) = rng.sample(PEOPLE, 2), rng.sample(THINGS, 3)
        facts = [f"The {buyer} bought a {bought}.", f"Yesterday the {other} lost her {lost}."]
        summary = f"The {buyer} bought a {absent if number % 2 else bought}."
        spans = [span(summary, absent)] if number % 2 else []
        yield {"source": " ".join(rng.sample(facts, 2)), "summary": summary, "spans": spans}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    (folder / "dev.jsonl").write_bytes(jsonl(records(40, seed=1)))
    pipeline = f"fc-parse | fc-arclabel | fc-phrases > train.jsonl && {TRAIN} -o model > log"
    assert Run(pipeline, records(400, seed=0), cwd=folder).ok.out == ""
    return folder


def manifest(model):
    return json.loads((model / "model.json").read_text())


def test_training_learns(folder):
    log = Run("cat log", cwd=folder).records
    assert log[-1]["loss"] < log[0]["loss"] / 2
    scored = Run("fc-score --model model", records(100, seed=2), cwd=folder).ok.records
    metrics = Run("fc-eval", scored).ok.records[0]["metrics"]
    assert metrics["balanced_accuracy"]["value"] >= 0.9
    assert metrics["word_recall"]["value"] >= 0.8 and metrics["word_precision"]["value"] >= 0.4
    # The third head has learned which source sentence corresponds.
    firsts = [
        (record["source"], record["check"]["sentences"][0]["evidence"][0]) for record in scored
    ]
    assert sum("bought" in source[at["start"] : at["end"]] for source, at in firsts) >= 90


def test_the_folder_says_how_it_was_made(folder):
    model = manifest(folder / "model")
    assert (model["format_version"], model["settings"]["encoder"]) == (1, ENCODER)
    assert len(model["encoder_revision"]) == 40 and model["settings"]["epochs"] == 4
    best = max(line["auc"]["dev.jsonl"] for line in Run("cat log", cwd=folder).records)
    assert model["training"]["dev_auc"] == {"dev.jsonl": best}
    assert sorted(file.suffix for file in (folder / "model").iterdir()) == [".json", ".safetensors"]


def test_a_killed_run_resumes_to_the_same_weights(folder, monkeypatch):
    monkeypatch.chdir(folder)
    with start(*TRAIN.split(), "-o", "killed") as process:
        assert json.loads(process.stdout.readline())["step"] == 25
        process.kill()
    changed = Run(f"{TRAIN} -o killed --resume --seed 1")
    assert changed.status == 2 and "seed, data changed" in changed.err
    resumed = Run(f"{TRAIN} -o killed --resume").ok
    assert resumed.records[0]["step"] > 25
    assert {**manifest(folder / "killed"), "name": "model"} == manifest(folder / "model")


def test_two_processes_train_one_model(folder):
    torchrun = f"{sys.executable} -m torch.distributed.run --nproc-per-node 2 --no-python"
    local = f"--master-addr 127.0.0.1 --master-port {free_port()}"
    run = Run(f"{torchrun} {local} {TRAIN} -o pair", cwd=folder, OMP_NUM_THREADS="1")
    assert run.status == 0, run.err
    alone = Run("cat log", cwd=folder).records
    assert [line["step"] for line in run.records] == [line["step"] for line in alone]
    assert run.records[0]["loss"] == pytest.approx(alone[0]["loss"], rel=0.1)
    assert manifest(folder / "pair")["training"]["dev_auc"]["dev.jsonl"] >= 0.9
    shared = Run("fc-train -o piped", cwd=folder, WORLD_SIZE="2")
    assert shared.status == 2 and "name a file" in shared.err


def test_a_teacher_stands_in_for_labels(folder):
    bare = [{"source": one["source"], "summary": one["summary"]} for one in records(400, seed=3)]
    student = TRAIN.replace("train.jsonl", "-")
    assert Run(f"fc-parse | fc-phrases | {student} --teacher model -o student", bare, folder).ok
    training = manifest(folder / "student")["training"]
    assert training["dev_auc"]["dev.jsonl"] >= 0.9 and training["teachers"][0].startswith("model@")


def test_a_teacher_cannot_teach_with_a_head_that_it_never_trained(folder):
    assert Run(f"{TRAIN} --steps 1 --alpha 0 -o headless", cwd=folder).ok
    run = Run(f"{TRAIN} --teacher headless -o misled", cwd=folder)
    assert run.status == 2 and "--alpha 0" in run.err


def test_the_default_encoder_learns(folder):
    options = "--dev dev.jsonl --steps 30 --batch-size 8 --learning-rate 0.001 --evaluations 3"
    log = Run(f"fc-train train.jsonl {options} -o default", cwd=folder).ok.records
    assert log[-1]["loss"] < log[0]["loss"] / 2
    scored = Run("fc-score --model default | fc-eval", records(40, seed=2), cwd=folder).ok
    assert scored.records[0]["metrics"]["balanced_accuracy"]["value"] >= 0.9


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_a_model_is_never_overwritten(folder):
    run = Run(f"{TRAIN} -o model", cwd=folder)
    assert run.status == 2 and "not empty" in run.err
    assert Run(f"{TRAIN} -o model --resume", cwd=folder).ok.out == ""


def test_full_fine_tuning_from_a_folder(folder):
    revision = manifest(folder / "model")["encoder_revision"]
    files = ["*config.json", "tokenizer.json", "model.safetensors"]
    shutil.copytree(
        snapshot_download(ENCODER, revision=revision, allow_patterns=files), folder / "encoder"
    )
    options = "--encoder encoder --full --sentence-weight 0 --alpha 0"
    assert Run(f"head -32 train.jsonl | fc-train {options} -o full", cwd=folder).ok.records
    (weights,) = (folder / "full").glob("*.safetensors")
    assert weights.stat().st_size > 50_000_000
    long_source = "The baker bought a boat. " + " ".join(
        f"Item {n}x{n}q was sold." for n in range(400)
    )
    check = Checker(folder / "full").check(long_source, "The baker sold item 7, 8 or 9 at noon.")
    assert check["model"].startswith("full@") and check["units"]

    with (folder / "encoder" / "model.safetensors").open("ab") as file:
        file.write(b" ")
    with pytest.raises(FactcheckError, match="has changed"):
        Checker(folder / "full").check("Al ran.", "Al ran.")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("truncate -s 100 *.safetensors", "damaged"),
        ("truncate -s 100 model.json", "damaged"),
        ("rm model.json", "holds no model.json"),
        ("sed -i 's/version\": 1/version\": 2/' model.json", "upgrade"),
        ("sed -i 's/lora_layers\": 8/lora_layers\": 2/' model.json", "do not fit"),
    ],
)
def test_a_damaged_folder_is_an_error(folder, tmp_path, damage, message):
    shutil.copytree(folder / "model", tmp_path / "model")
    assert Run(damage, cwd=tmp_path / "model").status == 0
    with pytest.raises(FactcheckError, match=message):
        Checker(tmp_path / "model").check("Al ran.", "Al ran.")


def test_arcs_as_units_on_electras_architecture(folder, tmp_path):
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(ENCODER)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 1}
    for part in (tokenizer, transformers.ElectraModel(transformers.ElectraConfig(**sizes))):
        part.save_pretrained(tmp_path / "electra")
    options = f"--encoder {tmp_path}/electra --full --steps 3 --units arc --evaluations 1"
    log = Run(f"head -8 train.jsonl | fc-train {options} -o arcs", cwd=folder).ok.records
    assert [line["step"] for line in log] == [3]
    units = Checker(folder / "arcs").check("Al ran.", "The old baker bought a boat.")["units"]
    assert len(units) == 3 and all("related" in unit for unit in units)


def test_a_whole_sentence_against_the_first_512_tokens(folder):
    options = f"--encoder {ENCODER} --steps 1 --units sentence --pooling average --evidence first"
    assert Run(f"head -8 train.jsonl | fc-train {options} -o lead", cwd=folder).ok.records
    source = "Gulls nest on the roof. " * 100 + "The baker bought a boat."
    check = Checker(folder / "lead").check(source, "The baker bought a boat.")
    assert [(unit["start"], unit["end"]) for unit in check["units"]] == [(0, 24)]
    assert all(at["end"] < source.index("The baker") for at in check["sentences"][0]["evidence"])


def test_a_dev_record_that_cannot_fit_is_named_before_the_first_step(folder, tmp_path):
    codes = "It lists " + "1.2-3." * 90 + "4"
    dev = [*records(2, seed=1), {"source": codes, "summary": f"{codes}5", "spans": []}]
    (tmp_path / "dev.jsonl").write_bytes(jsonl(dev))
    train = f"fc-train {folder}/train.jsonl --dev dev.jsonl --encoder {ENCODER} --steps 1 -o model"
    run = Run(train, cwd=tmp_path)
    assert run.status == 2 and "dev.jsonl:3: the sentence" in run.err
    assert not (tmp_path / "model").exists()

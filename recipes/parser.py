"""Train the compact pipeline with Stanza's own trainers, one step per call."""

import json
import shlex
from pathlib import Path

import click
import torch
from stanza.models import parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data

from recipes import treebank

SEED = 1
SHARED = f"--lang en --shorthand en_ewt --device cpu --seed {SEED} --save_dir ."
TOKENIZER = "--max_seqlen 200 --steps 4000 --eval_steps 500 --report_steps 100 --no_use_mwt"
TAGGER = """
    --no_pretrain --hidden_dim 128 --char_hidden_dim 96 --char_emb_dim 32 --transformed_dim 64
    --deep_biaff_hidden_dim 64 --composite_deep_biaff_hidden_dim 16 --tag_emb_dim 16
    --word_emb_dim 64 --word_cutoff 4 --dropout 0.25 --word_dropout 0.15 --batch_size 64
    --max_steps 1500 --eval_interval 500 --fix_eval_interval --log_step 100
"""
PARSER = """
    --no_pretrain --no_char --no_ufeats --no_checkpoint --hidden_dim 160 --num_layers 2
    --deep_biaff_hidden_dim 96 --word_emb_dim 64 --word_cutoff 4 --tag_emb_dim 48
    --dropout 0.25 --word_dropout 0.15 --optim adam --lr 0.002 --beta2 0.95 --weight_decay 0
    --no_second_optim --batch_size 1000 --max_steps 5000 --eval_interval 500 --log_step 100
"""
PROCESSORS = ("tokenize", "pos", "depparse")


def arguments(*parts: str) -> list[str]:
    return shlex.split(" ".join((SHARED, *parts)))


@click.group()
def main() -> None:
    """Run each step in the folder that holds the training files."""


@main.command()
@click.argument("ud", type=click.Path(exists=True, path_type=Path))
def prepare(ud: Path) -> None:
    for split in ("train", "dev"):
        paragraphs = treebank.with_copies(treebank.read_treebank(ud, split), SEED)
        treebank.write_conllu(paragraphs, Path(f"{split}.conllu"))
        treebank.write_text(paragraphs, Path(f"{split}.txt"))
        prepare_tokenizer_data.main(
            [f"{split}.txt", f"{split}.conllu", "-o", f"./{split}.labels", "-m", "mwt.json"]
        )


@main.command()
def tokenize() -> None:
    files = """--txt_file train.txt --label_file train.labels --mwt_json_file mwt.json
        --dev_txt_file dev.txt --dev_label_file dev.labels --dev_conll_gold dev.conllu"""
    tokenizer.main(arguments(TOKENIZER, files, "--save_name tokenize.pt"))


@main.command()
def pos() -> None:
    model = f"{TAGGER} --save_name pos.pt"
    tagger.main(arguments(model, "--train_file train.conllu --eval_file dev.conllu"))
    # The parser learns from predicted tags, since those are what it will be given.
    for split in ("train", "dev"):
        files = f"--eval_file {split}.conllu --output_file {split}.tagged.conllu"
        tagger.main(arguments(model, files, "--mode predict"))


@main.command()
def depparse() -> None:
    files = "--train_file train.tagged.conllu --eval_file dev.tagged.conllu"
    parser.main(arguments(PARSER, files, "--save_name depparse.pt"))


@main.command()
@click.argument("folder", type=click.Path(path_type=Path))
def pack(folder: Path) -> None:
    """Write a Stanza resources folder, in half precision to halve its size."""
    for processor in PROCESSORS:
        saved = torch.load(f"{processor}.pt", weights_only=True)
        saved["model"] = {name: weights.half() for name, weights in saved["model"].items()}
        saved["config"] = {
            name: value for name, value in saved["config"].items() if not name.endswith("_dir")
        }
        (folder / "en" / processor).mkdir(parents=True, exist_ok=True)
        torch.save(saved, folder / "en" / processor / "compact.pt")
    english = {
        "lang_name": "English",
        "packages": {"default": dict.fromkeys(PROCESSORS, "compact")},
        **{processor: {"compact": {}} for processor in PROCESSORS},
    }
    (folder / "resources.json").write_text(json.dumps({"en": english}, indent=1) + "\n")


if __name__ == "__main__":
    main()

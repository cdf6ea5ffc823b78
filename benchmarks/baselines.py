"""What factcheck is timed against. Each command prints its figures as one JSON object.

All run on factcheck's device, in its batches and lanes, and pay for no parsing and no heads.
"""

import json
import time
from collections.abc import Callable, Iterator
from typing import Any

import click
import torch
from tokenizers import Encoding, Tokenizer

from benchmarks.inputs import read_texts_of
from factcheck.model.deberta import padded_length
from factcheck.model.folder import SHIPPED_MODEL, read_manifest
from factcheck.model.hardware import Hardware
from factcheck.syntax.sentences import sentences_of

PAPER_ENCODER = "google-bert/bert-base-uncased"
CHUNK_TOKENS = 400

RUNTIME = Hardware().runtime
# At 512 tokens, a CPU gains nothing from a larger batch.
BATCH_SIZE = 4 if RUNTIME.device.type == "cpu" else 32


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("dtype", type=click.Choice(("float32", "bfloat16")))
@click.argument("file")
def paper(dtype: str, file: str) -> None:
    """SumPhrase's cost: a BERT-base pass of up to 512 tokens for each summary sentence."""
    model, tokenizer = _bert(getattr(torch, dtype))
    pairs = [
        (str(texts.source), sentence)
        for texts in read_texts_of(file)
        for sentence in sentences_of(texts.summary)
    ]
    print(json.dumps({"seconds": _seconds(lambda: _encode(model, tokenizer, pairs, 512))}))


@main.command()
@click.argument("file")
def chunks(file: str) -> None:
    """MiniCheck's and AlignScore's method, on factcheck's encoder and at its precision."""
    from factcheck.model.encoder import load_encoder
    from factcheck.model.quantized import speed_up

    shipped = read_manifest(SHIPPED_MODEL)
    encoder = load_encoder(shipped.settings.encoder, shipped.encoder_revision, RUNTIME.dtype)
    model, tokenizer = encoder.model.to(RUNTIME.device).eval(), encoder.tokenizer
    speed_up(model.requires_grad_(False), RUNTIME)
    pairs = [
        (chunk, sentence)
        for texts in read_texts_of(file)
        for chunk in _chunks(str(texts.source), tokenizer)
        for sentence in sentences_of(texts.summary)
    ]
    print(json.dumps({"seconds": _seconds(lambda: _encode(model, tokenizer, pairs, 1024))}))


@main.command()
@click.argument("steps", type=int)
def training(steps: int) -> None:
    """All of BERT-base in float32 at 512 tokens, warm, with no dropout and no optimizer to pay."""
    model, _ = _bert(torch.float32)
    tokens = torch.randint(1000, 2000, (BATCH_SIZE // 2, 512), device=RUNTIME.device)

    def step() -> None:
        model(tokens).last_hidden_state.square().mean().backward()

    _seconds(step)
    seconds = sum(_seconds(step) for _ in range(steps))
    print(json.dumps({"examples": steps * len(tokens), "seconds": seconds}))


@main.command()
def machine() -> None:
    """The device, and its best GFLOP/s on a base encoder's largest matrix product."""

    def rate(dtype: torch.dtype) -> float:
        left, right = (
            torch.randn(shape, device=RUNTIME.device).to(dtype)
            for shape in ((BATCH_SIZE * 512, 768), (768, 3072))
        )
        product = torch._int_mm if dtype == torch.int8 else torch.mm
        best = min(_seconds(lambda: product(left, right)) for _ in range(10))
        return 2 * left.numel() * right.shape[1] / best / 1e9

    is_cuda = RUNTIME.device.type == "cuda"
    types = ["float32", "bfloat16", *["int8"] * RUNTIME.has_int8]
    about = {
        "device": torch.cuda.get_device_name() if is_cuda else f"{torch.get_num_threads()} threads",
        "precision": "int8" if RUNTIME.has_int8 else str(RUNTIME.dtype).removeprefix("torch."),
        "torch": torch.__version__,
        "rates": {name: rate(getattr(torch, name)) for name in types},
    }
    print(json.dumps(about))


def _bert(dtype: torch.dtype) -> tuple[Any, Tokenizer]:
    """From the cache if it is there, as factcheck's encoder is: a request would cost time."""
    import transformers

    def load(**where: bool) -> tuple[Any, Tokenizer]:
        model = transformers.AutoModel.from_pretrained(PAPER_ENCODER, dtype=dtype, **where)
        tokenizer = transformers.AutoTokenizer.from_pretrained(PAPER_ENCODER, **where)
        return model.to(RUNTIME.device).eval(), tokenizer.backend_tokenizer

    try:
        return load(local_files_only=True)
    except OSError:
        return load()


def _chunks(source: str, tokenizer: Tokenizer) -> Iterator[str]:
    """Whole sentences, with no overlap."""
    chunk, size = "", 0
    for sentence in sentences_of(source):
        length = len(tokenizer.encode(sentence, add_special_tokens=False))
        if chunk and size + length > CHUNK_TOKENS:
            yield chunk
            chunk, size = "", 0
        chunk, size = f"{chunk} {sentence}".lstrip(), size + length
    yield chunk


def _encode(model: Any, tokenizer: Tokenizer, pairs: list[tuple[str, str]], most: int) -> None:
    @torch.inference_mode()
    def run(batch: list[Encoding]) -> torch.Tensor:
        length = padded_length(max(map(len, batch)))
        for one in batch:
            one.pad(length)
        rows = [(one.ids, one.attention_mask) for one in batch]
        tokens, mask = torch.tensor(rows, device=RUNTIME.device).unbind(1)
        model(input_ids=tokens, attention_mask=mask)
        return tokens

    tokenizer.enable_truncation(most)
    RUNTIME.map(run, tokenizer.encode_batch(pairs), len, lanes=2)


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    if RUNTIME.device.type == "cuda":
        torch.cuda.synchronize()
    return time.perf_counter() - began


if __name__ == "__main__":
    main()

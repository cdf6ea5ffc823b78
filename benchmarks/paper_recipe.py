"""The SumPhrase paper's cost: a float32 BERT-base pass of up to 512 tokens per summary sentence.

It is given every advantage but precision: batches sorted by length, no parsing and no heads.
"""

import sys

import torch
from transformers import AutoModel, AutoTokenizer, logging

from factcheck.stream.jsonl import decode, read_lines
from factcheck.syntax.sentences import split_sentences

ENCODER = "google-bert/bert-base-uncased"
BATCH_SIZE = 4


def main() -> None:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER, dtype=torch.float32).eval()
    inputs = [
        tokenizer(record["source"], record["summary"][start:end], truncation=True, max_length=512)
        for record in (decode(line.data) for line in read_lines(sys.argv[1]))
        for start, end in split_sentences(record["summary"])
    ]
    inputs.sort(key=lambda encoded: len(encoded["input_ids"]))
    with torch.inference_mode():
        for first in range(0, len(inputs), BATCH_SIZE):
            model(**tokenizer.pad(inputs[first : first + BATCH_SIZE], return_tensors="pt"))


if __name__ == "__main__":
    main()

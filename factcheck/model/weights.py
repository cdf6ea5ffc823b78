"""A network's trained weights to and from safetensors, and a model folder as a reader."""

from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from factcheck.errors import FactcheckError
from factcheck.model.encoder import load_encoder
from factcheck.model.folder import Manifest, read_weights
from factcheck.model.network import SumPhrase
from factcheck.model.quantized import speed_up
from factcheck.model.reader import Reader
from factcheck.model.runtime import Runtime
from factcheck.syntax.parser import Parser

_MISFIT = "the model's weights do not fit its encoder and settings; restore its model.json"


def dump_weights(network: SumPhrase, dtype: torch.dtype) -> bytes:
    trained = network.trained_weights()
    return safetensors.torch.save(
        {name: weights.detach().to("cpu", dtype).contiguous() for name, weights in trained.items()}
    )


def set_weights(network: SumPhrase, saved: dict[str, Tensor]) -> None:
    """Every trained weight must be there, or part of the network would stay random."""
    wanted = {name: weights.shape for name, weights in network.trained_weights().items()}
    if wanted != {name: weights.shape for name, weights in saved.items()}:
        raise FactcheckError(_MISFIT)
    network.load_state_dict(saved, strict=False)


def load_reader(folder: Path, manifest: Manifest, parser: Parser, runtime: Runtime) -> Reader:
    saved = safetensors.torch.load(read_weights(folder, manifest))
    encoder = load_encoder(manifest.settings.encoder, manifest.encoder_revision, runtime.dtype)
    network = SumPhrase(encoder, manifest.settings)
    try:
        saved = network.merge_adapter(saved) if manifest.settings.lora_rank else saved
    except (KeyError, RuntimeError) as error:
        raise FactcheckError(_MISFIT) from error
    set_weights(network, saved)
    network.requires_grad_(False).to(runtime.device).eval()
    speed_up(network.encoder, runtime)
    return Reader(parser, encoder, network, manifest.settings, runtime)

"""What `--resume` needs: trained weights, the optimizer's moments and the step, in one file."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch

from factcheck.errors import FactcheckError, first_line
from factcheck.model.network import SumPhrase
from factcheck.model.weights import set_weights
from factcheck.stream.files import write_atomically

CHECKPOINT = "checkpoint.safetensors"


@dataclass
class Progress:
    """`run` holds all that must be the same for a run to go on."""

    run: dict[str, Any]
    step: int = 0
    best_auc: float = -1.0


def save_checkpoint(
    folder: Path, network: SumPhrase, optimizer: torch.optim.Optimizer, progress: Progress
) -> None:
    tensors = {f"weights/{name}": value.data for name, value in network.trained_weights().items()}
    for number, state in optimizer.state_dict()["state"].items():
        tensors |= {f"optimizer/{number}/{name}": value for name, value in state.items()}
    content = safetensors.torch.save(
        {name: value.cpu().contiguous() for name, value in tensors.items()},
        metadata={"progress": json.dumps(asdict(progress))},
    )
    write_atomically(folder / CHECKPOINT, content)


def load_checkpoint(
    folder: Path, network: SumPhrase, optimizer: torch.optim.Optimizer, run: dict[str, Any]
) -> Progress:
    path = folder / CHECKPOINT
    try:
        with safetensors.safe_open(path, "pt") as file:
            progress = Progress(**json.loads(file.metadata()["progress"]))
        tensors = safetensors.torch.load(path.read_bytes())
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError) as error:
        raise FactcheckError(f"{path} is damaged ({first_line(error)}); train anew") from error
    require_same_run(folder, progress.run, run)
    weights: dict[str, torch.Tensor] = {}
    moments: dict[int, dict[str, torch.Tensor]] = {}
    for name, value in tensors.items():
        match name.split("/"):
            case ["weights", parameter]:
                weights[parameter] = value
            case ["optimizer", number, moment]:
                moments.setdefault(int(number), {})[moment] = value
    set_weights(network, weights)
    optimizer.load_state_dict({**optimizer.state_dict(), "state": moments})
    return progress


def require_same_run(folder: Path, saved: dict[str, Any], run: dict[str, Any]) -> None:
    if changed := [name for name in run if saved.get(name) != run[name]]:
        raise FactcheckError(
            f"cannot resume {folder}: {', '.join(changed)} changed; "
            "use the same input and options, or another folder"
        )

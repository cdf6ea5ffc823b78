"""Model folders: `model.json`, and the safetensors file that it names. No torch here."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from factcheck.errors import FactcheckError, first_line
from factcheck.model.settings import Calibration, Settings
from factcheck.stream.files import write_atomically

FORMAT_VERSION = 1
MANIFEST = "model.json"
SHIPPED_MODEL = Path(__file__).parent.parent / "assets" / "checker"


@dataclass(frozen=True)
class Manifest:
    """`training` tells of the data, and of the step that was kept."""

    name: str
    encoder_revision: str
    settings: Settings
    calibration: Calibration
    training: dict[str, Any]
    weights_sha256: str

    @property
    def weights_file(self) -> str:
        return f"weights-{self.weights_sha256[:12]}.safetensors"

    @property
    def id(self) -> str:
        return f"{self.name}@{self.weights_sha256[:12]}"


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise FactcheckError(f"{folder} holds no {MANIFEST}; name a folder made by fc-train")
    try:
        fields = json.loads(path.read_bytes())
        if (version := fields.pop("format_version")) != FORMAT_VERSION:
            raise FactcheckError(f"{path} has format version {version}; upgrade factcheck")
        fields["settings"] = Settings(**fields["settings"])
        fields["calibration"] = Calibration(**fields["calibration"])
        return Manifest(**fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise FactcheckError(f"{path} is damaged ({first_line(error)}); restore it") from error


def read_weights(folder: Path, manifest: Manifest) -> bytes:
    path = folder / manifest.weights_file
    weights = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(weights).hexdigest() != manifest.weights_sha256:
        raise FactcheckError(f"{path} is missing or damaged; restore it")
    return weights


def write_model(folder: Path, manifest: Manifest, weights: bytes) -> None:
    """The manifest is replaced last, so the folder holds one whole model at every moment."""
    write_atomically(folder / manifest.weights_file, weights)
    fields = {"format_version": FORMAT_VERSION, **asdict(manifest)}
    write_atomically(folder / MANIFEST, json.dumps(fields, indent=2).encode() + b"\n")
    for old in folder.glob("weights-*.safetensors"):
        if old.name != manifest.weights_file:
            old.unlink()

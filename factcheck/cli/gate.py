"""`--gate`: fail a build when too many summaries are flagged."""

from collections.abc import Sequence
from dataclasses import dataclass

from factcheck.cli.command import FAILED, GATE_CLOSED, warn
from factcheck.records import Check


@dataclass
class Gate:
    enabled: bool
    max_rate: float
    kinds: Sequence[str]
    seen: int = 0
    flagged: int = 0

    def count(self, check: Check) -> None:
        self.seen += 1
        self.flagged += any(flag["kind"] in self.kinds for flag in check["flags"])

    def status(self) -> int:
        if not self.enabled:
            return 0
        if not self.seen:
            warn("the gate saw no record; check the command that feeds it")
            return FAILED
        if self.flagged / self.seen > self.max_rate:
            warn(f"{self.flagged} of {self.seen} summaries are flagged, over the gate's limit")
            return GATE_CLOSED
        return 0

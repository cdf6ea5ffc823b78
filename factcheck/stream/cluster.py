"""Run a stage's batches on the workers of a Dask scheduler, and give them back in order."""

import logging
import pickle
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import factcheck
from factcheck.errors import FactcheckError, first_line
from factcheck.stream import jsonl, worker
from factcheck.stream.fields import Fields
from factcheck.stream.jsonl import Line
from factcheck.stream.ordered import Waiting, in_order
from factcheck.stream.runner import Outcome, Stage

# One to work on, and the next at hand.
_BATCHES_PER_WORKER = 2


def run_on_cluster(
    address: str,
    stage: Stage,
    batches: Iterator[list[Line]],
    named: Fields,
    waiting: Waiting,
) -> Iterator[list[Outcome]]:
    """Dask runs a lost worker's batches again. Only this process writes, so none is doubled."""
    with _connected(address) as client, _job(client, stage, named) as job:

        @_explained(address)
        def submit(lines: list[Line]) -> Any:
            # As bytes, since Dask would search any container for futures. The oldest goes first.
            packed = pickle.dumps((job, lines))
            return client.submit(worker.run_packed, packed, pure=False, fifo_timeout="0ms")

        @_explained(address)
        def room() -> int:
            return _BATCHES_PER_WORKER * max(1, len(client.nthreads()))

        for future in in_order(batches, submit, room):
            with waiting(), _explained(address):
                packed = future.result()
            yield _unpacked(packed)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import dask
        from distributed import Client
    except ImportError as error:
        raise FactcheckError(
            "--cluster needs Dask; install it with: pip install 'dask[distributed]'"
        ) from error
    # Dask would log each failure as a traceback, and warn of a large batch.
    logging.disable()
    dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"})
    try:
        client = Client(address, set_as_default=False)
    except Exception as error:
        raise FactcheckError(
            f"cannot reach a Dask scheduler at {address} ({first_line(error)[:120]}); "
            "start one with `dask scheduler`, or check the address"
        ) from error
    with client:
        yield client


@contextmanager
def _job(client: Any, stage: Stage, named: Fields) -> Iterator[worker.Job]:
    """The stage has loaded no model yet, so it is small enough to go with every batch."""
    import cloudpickle  # type: ignore[import-untyped]

    packed = cloudpickle.dumps((stage, named))
    job = worker.Job(uuid.uuid4().hex, factcheck.__version__, str(Path.cwd()), packed)
    try:
        yield job
    finally:
        if client.status == "running":
            with suppress(Exception):
                client.run(worker.forget, job.id, on_error="ignore")


def _unpacked(packed: bytes) -> list[Outcome]:
    outcomes = pickle.loads(packed)
    for outcome in outcomes:
        outcome.record = jsonl.decode(outcome.line.data)
    return outcomes


@contextmanager
def _explained(address: str) -> Iterator[None]:
    from distributed import KilledWorker

    try:
        yield
    except FactcheckError:
        raise
    except KilledWorker as error:
        raise FactcheckError(
            "one batch was on several workers when they died; see their logs, and give them "
            "more memory or a lower --batch-tokens"
        ) from error
    except Exception as error:
        raise FactcheckError(
            f"the cluster at {address} failed ({first_line(error)[:160]}); check that the "
            "scheduler is up, and that it and its workers have this factcheck installed"
        ) from error

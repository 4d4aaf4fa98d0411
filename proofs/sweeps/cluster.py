"""Deciding members on a Dask cluster."""

import itertools
import logging
import re
from collections.abc import Generator, Sequence
from concurrent.futures import CancelledError
from typing import Any

from algebra.engines import workers
from algebra.errors import InputError, TooHard
from algebra.limits import Deadline
from algebra.source import plain, quoted
from proofs.checking.jobs import Lost
from proofs.files.parameters import Member
from proofs.sweeps.family import Family
from proofs.sweeps.members import Row, decide

_ADDRESS = r"(?:(?:tcp|tls|wss?)://)?(?:[\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})"
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60  # the wait for a first worker
_AHEAD = 8  # tasks in hand for each thread of the cluster
_KEPT = "The results so far are kept."


def _task(family: Family, member: Member, timeout: float, seconds: float) -> Row | Lost:
    """Each thread of a Dask worker keeps a process of its own for this, which a crash or a hang cannot outlast."""
    try:
        row: Row = workers.run(decide.__module__, decide.__name__, (family, member, timeout), Deadline(), seconds)
    except TooHard as error:
        return Lost(str(error))
    return row


def read_address(address: object) -> str:
    """Given no address Dask starts a cluster of its own, and given a malformed one it hangs for a while."""
    parts = isinstance(address, str) and re.fullmatch(_ADDRESS, plain(address))
    if not parts or not 0 < int(parts[1]) < 1 << 16:
        raise InputError(f"scheduler: an address such as tcp://127.0.0.1:8786 is needed, not {quoted(address)}")
    return parts[0]


def on_cluster(
    address: str, family: Family, members: Sequence[Member], timeout: float, seconds: float
) -> Generator[tuple[int, Row | Lost], None, None]:
    """Each member's place and row, as they end. Dask runs again whatever a worker had in hand when it died."""
    try:
        import distributed
    except ImportError:
        raise InputError("--scheduler needs Dask: pip install 'gameproof[cluster]'") from None
    where = f"scheduler {quoted(address)}"
    try:
        if address.startswith(("tls:", "wss:")) and not distributed.Security().tls_ca_file:
            raise ValueError("Dask's configuration names no TLS certificates")
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"{where}: it cannot be reached: {quoted(error, 200)}") from None
    log = logging.getLogger("distributed.client")  # it prints tracebacks when the scheduler dies
    disabled, log.disabled = log.disabled, True
    try:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"{where}: no worker joined it in {_WORKER_SECONDS} s") from None
        waiting, places = enumerate(members), dict[Any, int]()
        ended, room = distributed.as_completed(loop=client.loop), 0
        for done in itertools.count():
            if done % 100 == 0:  # the cluster may grow
                room = _AHEAD * max(1, sum(client.nthreads().values()))
            for place, member in itertools.islice(waiting, max(0, room - len(places))):
                places[future := client.submit(_task, family, member, timeout, seconds, pure=False)] = place
                ended.add(future)
            if not places:
                return
            try:
                value = (future := next(ended)).result()
            except distributed.KilledWorker:
                value = Lost("its worker died")
            yield places.pop(future), value
    except InputError:
        raise
    except CancelledError:
        raise InputError(f"{where}: the connection is lost, or the work was cancelled. {_KEPT}") from None
    except Exception as error:  # no fault of a member's, so none is recorded as undecided
        advice = f"{_KEPT} Every machine needs this version of gameproof."
        raise InputError(f"{where}: the cluster failed: {quoted(repr(error), 200)}. {advice}") from None
    finally:
        client.close()
        log.disabled = disabled

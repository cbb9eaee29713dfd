"""Runs studies on a Dask cluster. The results are those of a local run."""

import contextlib
import logging
import pickle
import pkgutil
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from typing import Any

from ashdeck.core.errors import AshdeckError, InputError, shown
from ashdeck.core.shell import quoted
from ashdeck.engine.runner import Runner

CONNECT_SECONDS = 10.0
_UNIT_SECONDS = 0.5
_UNITS_A_THREAD = 2
_MAX_UNITS = 1024
_RELEASE = "ashdeck:__version__"
_INSTALL = 'pip install "ashdeck[cluster]"'


@contextlib.contextmanager
def cluster_runner(
    address: str, *, workers: int | None = None, timeout: float = CONNECT_SECONDS
) -> Iterator[Runner]:
    """A context manager that gives a `Runner` on a Dask cluster.

    The scheduler gives the units of a worker that dies to the others.

    Args:
        address: The scheduler's, as `dask scheduler` prints it.
        workers: Limits the units in progress; by default, two for each thread of the cluster.
        timeout: Seconds to wait for the scheduler, and then for its first worker.

    >>> import ashdeck
    >>> with ashdeck.cluster_runner("tcp://127.0.0.1:8786") as runner:
    ...     ashdeck.simulate(ashdeck.load("deckbuilder"), games=300, runner=runner).win_rate.games
    300
    """
    Runner(workers=workers)  # refuses a bad number before anything connects
    with _without_client_logs(), _connected(address, timeout) as client:
        try:
            client.wait_for_workers(1, timeout=timeout)
        except TimeoutError:
            raise InputError(
                f"The scheduler at {address} has no workers. "
                f"Start one: dask worker {quoted(address)}"
            ) from None
        _check_releases(client)
        units = min(_UNITS_A_THREAD * sum(client.nthreads().values()), _MAX_UNITS)
        yield Runner(
            workers=workers or max(units, 1),
            executor=_ClusterExecutor(client, address),
            unit_seconds=_UNIT_SECONDS,
        )


@contextlib.contextmanager
def _without_client_logs() -> Iterator[None]:
    """Dask logs pages of tracebacks for a lost scheduler, which the run's own error explains."""
    logger = logging.getLogger("distributed.client")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled


def _connected(address: str, timeout: float) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(f"A cluster needs Dask, which is missing. Run: {_INSTALL}") from None
    problem = "it is empty"
    if address.strip():  # given no address, Dask would start a cluster of its own
        try:
            return Client(address.strip(), timeout=timeout, set_as_default=False)
        except OSError:
            problem = f"nothing answered there in {timeout:g} s"
        except (ValueError, TypeError, RuntimeError) as error:
            problem = f"Dask cannot use it: {shown(error, 200)}"
    raise InputError(
        f"The scheduler's address is {shown(address)}, but {problem}. Start one with dask "
        "scheduler, and give the address that it prints, such as tcp://127.0.0.1:8786."
    )


def _installed() -> str:
    return pkgutil.resolve_name(_RELEASE)


def _check_releases(client: Any) -> None:
    """Another release may have other rules, and would give other results without a sign."""
    # Only a name travels. A function of ours would go as bytecode, which crashes another Python.
    answers = client.run(pkgutil.resolve_name, _RELEASE, on_error="return")
    for worker, release in answers.items():
        if not isinstance(release, OSError):  # one that is lost is checked if it comes back
            _check_release(f"The worker at {worker}", release, wanted=_installed())
    if all(isinstance(release, OSError) for release in answers.values()):
        raise AshdeckError(
            "No worker of the cluster said which ashdeck it has. Check that they are running, "
            "and read their logs."
        )


def _check_release(worker: str, release: object, *, wanted: str) -> None:
    if release != wanted:
        found = f"ashdeck {release}" if isinstance(release, str) else "no ashdeck"
        raise InputError(
            f"{worker} has {found}, and this is {wanted}. "
            "Install the same release on every machine."
        )


class _ClusterExecutor(Executor):
    """Sends each call as plain bytes, which Dask neither searches nor hashes."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        call = pickle.dumps((fn, args, kwargs))
        try:
            remote = self._client.submit(_call_pickled, _installed(), call, pure=False)
        except Exception as error:
            raise self._lost(error) from None
        local: Future[Any] = Future()

        def deliver(done: Any) -> None:
            with contextlib.suppress(InvalidStateError):  # the run was cancelled meanwhile
                try:
                    local.set_result(done.result())
                except AshdeckError as error:
                    local.set_exception(error)
                except BaseException as error:
                    local.set_exception(self._lost(error))

        def withdraw(done: Future[Any]) -> None:
            if done.cancelled():
                remote.release()

        local.add_done_callback(withdraw)
        remote.add_done_callback(deliver)
        return local

    def _lost(self, error: BaseException) -> AshdeckError:
        reason = f"{type(error).__name__}: {shown(' '.join(str(error).split()), 300)}."
        if isinstance(error, CancelledError):
            reason = "the connection was lost."
        return AshdeckError(
            f"The cluster at {self._address} could not finish the run: {reason} "
            "Check that its scheduler and workers are running."
        )


def _call_pickled(release: str, call: bytes) -> Any:
    _check_release("A worker that joined the cluster", _installed(), wanted=release)
    function, args, kwargs = pickle.loads(call)
    return function(*args, **kwargs)

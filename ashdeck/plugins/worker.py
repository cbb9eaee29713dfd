"""One running plug-in. Threads serve its pipes, so that no read or write can wait for ever."""

import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from ashdeck.core.children import end_child, start_child
from ashdeck.core.errors import InputError, shown
from ashdeck.plugins.replies import LineCutter, Reply, WorkerFault, message_in, printable, reply_in
from ashdeck.plugins.sources import PluginSource

PROTOCOL = 1
MAX_REQUEST_BYTES = 1023
"""For a program, with the newline: Godot reads a line into 1,024 bytes, and ends it with a zero."""
_CHUNK_BYTES = 1 << 16
_KEPT_ERROR_BYTES = 8000
_POLL_SECONDS = 0.25
_PYTHON_FRAME = re.compile(r'File "(.+)", line (\d+) in ')  # as faulthandler prints it
_TELLING = re.compile("error|exception|fatal|panic", re.IGNORECASE)


class Worker:
    """Starts a plug-in and asks it to describe itself. One thread uses it at a time."""

    def __init__(self, source: PluginSource) -> None:
        self.reads: set[Path] = set()
        """The files that the plug-in says it has read so far."""
        self._folder = source.path.parent
        self._is_program = bool(source.command)
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._output: queue.Queue[list[bytes] | None] = queue.Queue(64)
        self._lines: deque[bytes] = deque()
        self._errors = self._chatter = b""
        self._request_bytes = 0
        self._closed = False
        self._process = _start(source)
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()
        for serve in self._write_requests, self._read_output:
            threading.Thread(target=serve, daemon=True).start()
        try:
            self.description = self._describe(source.start_timeout)
        except WorkerFault as fault:
            self.close()
            fault = self._advised(fault, "start_timeout" if self._is_program else None)
            raise InputError(f"{source.path.name} could not be started. {fault}") from None
        except BaseException:
            self.close()
            raise

    @property
    def alive(self) -> bool:
        return not self._closed and self._process.poll() is None

    def play(
        self, values: Mapping[str, Any], bot: str, seeds: Sequence[int], *, timeout: float
    ) -> Iterator[Reply]:
        """A reply a seed, until a `WorkerFault`."""
        rest = {"params": values, "bot": bot, "timeout": timeout}
        size = _seeds_a_request(seeds, rest) if self._is_program else len(seeds)
        for index, seed in enumerate(seeds):
            if index % size == 0:  # not sooner: on Windows, Godot would read two requests as one
                self._send(op="play", seeds=seeds[index : index + size], **rest)
            deadline, reply = time.monotonic() + timeout, None
            try:
                while reply is None:
                    reply = reply_in(self._next_message(deadline, timeout), seed)
            except WorkerFault as fault:
                raise self._advised(fault, "timeout") from None
            yield reply

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._requests.put(None)
        end_child(self._process)

    def _describe(self, timeout: float) -> dict[str, Any]:
        self._send(op="describe", protocol=PROTOCOL)
        deadline, message = time.monotonic() + timeout, dict[str, Any]()
        while not {"protocol", "params", "error"} & message.keys():
            message = self._next_message(deadline, timeout)
        if "error" in message:
            raise WorkerFault(printable(str(message["error"])))
        return message

    def _send(self, **request: Any) -> None:
        self._errors = self._chatter = b""
        line = _request_line(**request)
        self._request_bytes = len(line)
        self._requests.put(line)

    def _next_message(self, deadline: float, timeout: float) -> dict[str, Any]:
        while True:
            while self._lines:
                line = self._lines.popleft()
                message = message_in(line)
                if message is None:
                    self._chatter = line.strip()[:200] or self._chatter
                elif len(message) == 1 and isinstance(reads := message.get("reads"), list):
                    self.reads |= {self._folder / name for name in reads if isinstance(name, str)}
                else:
                    return message
            left = deadline - time.monotonic()
            # What has already arrived is read first, unless the plug-in prints without end.
            if left < 0 and (self._output.empty() or left < -_POLL_SECONDS):
                raise WorkerFault(
                    f"It gave no answer in {timeout:g} s{self._last_words()}", hung=True
                )
            try:
                lines = self._output.get(timeout=min(abs(left), _POLL_SECONDS))
            except queue.Empty:
                # A child of a worker that has died can hold its pipe open.
                lines = [] if self._process.poll() is None else None
            if lines is None:
                raise WorkerFault(f"{self._ending()}{self._last_words()}")
            self._lines.extend(lines)

    def _advised(self, fault: WorkerFault, setting: str | None) -> WorkerFault:
        """A fault may lie in how a program reads and prints, and not in its game."""
        advice = []
        if self._is_program and self._request_bytes > MAX_REQUEST_BYTES:
            advice.append(
                f"The request had {self._request_bytes:,} bytes, and Godot reads 1,024 by default."
            )
        if fault.hung and setting is not None:
            if self._is_program:
                advice.append(
                    "Print each answer as JSON on one line, and flush it "
                    "(in Godot, turn on flush_stdout_on_print)."
                )
            advice.append(f"If it needs longer, raise its {setting} setting.")
        return WorkerFault(" ".join([str(fault), *advice]), hung=fault.hung)

    def _ending(self) -> str:
        try:
            status = self._process.wait(1)
        except subprocess.TimeoutExpired:
            return "It closed its output"
        self._error_reader.join(1)
        if status < 0:
            return f"It crashed ({signal.strsignal(-status) or status})"
        return f"It exited with status {status}"

    def _last_words(self) -> str:
        """The end of a sentence about a fault: where it was, or what it last said."""
        errors = self._errors.decode(errors="replace")
        if frames := [(Path(file), line) for file, line in _PYTHON_FRAME.findall(errors)]:
            own = (frame for frame in frames if frame[0].parent == self._folder)
            file, line = next(own, frames[0])
            return f", at {file.name}, line {line}."
        lines = [line for line in errors.splitlines() if line.strip()]
        telling = [line for line in lines if _TELLING.search(line) and not line[0].isspace()]
        last = (telling or lines or [self._chatter.decode(errors="replace")])[-1]
        return f". It last printed {shown(printable(last), 200)}." if last else "."

    def _write_requests(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), self._process.stdin as pipe:
            while request := self._requests.get():
                pipe.write(request)
                pipe.flush()

    def _read_output(self) -> None:
        cutter = LineCutter()
        for chunk in _chunks(self._process.stdout):
            self._pass_on(cutter.feed(chunk))
        self._pass_on(cutter.feed(b"\n"))
        self._pass_on(None)

    def _pass_on(self, lines: list[bytes] | None) -> None:
        while not self._closed:
            with contextlib.suppress(queue.Full):
                return self._output.put(lines, timeout=_POLL_SECONDS)
        return None

    def _read_errors(self) -> None:
        for chunk in _chunks(self._process.stderr):
            self._errors = (self._errors + chunk)[-_KEPT_ERROR_BYTES:]


def _request_line(**request: Any) -> bytes:
    return json.dumps(request).encode() + b"\n"


def _seeds_a_request(seeds: Sequence[int], rest: Mapping[str, Any]) -> int:
    """All of them if not even one fits, since the program must then read long lines anyway."""
    room = MAX_REQUEST_BYTES - len(_request_line(op="play", seeds=[], **rest)) + len(", ")
    return max(room, 0) // len(f"{max(seeds, default=0)}, ") or len(seeds)


def _chunks(pipe: IO[bytes] | None) -> Iterator[bytes]:
    assert pipe
    with contextlib.suppress(OSError), pipe:
        while chunk := os.read(pipe.fileno(), _CHUNK_BYTES):
            yield chunk


def _start(source: PluginSource) -> subprocess.Popen[bytes]:
    command, pipe = source.command_line(), subprocess.PIPE
    fixed = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8:replace"}
    try:
        return start_child(
            command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            cwd=source.path.parent,
            env=os.environ | fixed,
        )
    except (OSError, ValueError) as error:
        raise InputError(
            f"{source.path.name} could not be started. Its command {shown(command[0], 200)} "
            f"failed: {getattr(error, 'strerror', None) or error}. Install it, or correct its path."
        ) from None

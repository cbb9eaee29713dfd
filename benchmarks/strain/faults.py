"""Finds faults in a page and in a server's log, and makes a row of them."""

import re
import sys
import traceback
from collections.abc import Iterator, Sequence

from playwright.sync_api import Page

from ashdeck.core.wording import counted
from benchmarks.browser import Server
from benchmarks.measures import Row

_LOGGED_FAULT = re.compile(r"^.*(?:Traceback|Error|Exception).*$", re.MULTILINE)


def tally(what: str, measured: str, target: str, faults: Sequence[str]) -> Row:
    """A row that is met if there is no fault. Each fault goes to standard error in full."""
    for fault in faults:
        print(f"{what}: {fault}", file=sys.stderr)
    return Row(what, f"{measured}; {counted(len(faults), 'fault')}", target, not faults)


def guarded(what: str, rows: Iterator[Row]) -> Iterator[Row]:
    """If they break off, that is a failed row."""
    try:
        yield from rows
    except Exception as error:
        traceback.print_exc()
        yield Row(what, f"stopped by {type(error).__name__}", "finishes", False)


def tracebacks(page: Page) -> list[str]:
    return page.get_by_test_id("stException").all_inner_texts()


def error_messages(page: Page) -> list[str]:
    return page.get_by_test_id("stAlertContentError").all_inner_texts()


def logged(server: Server) -> list[str]:
    return _LOGGED_FAULT.findall(server.log.read_text(errors="replace"))

"""The whole checklist, with the checks that need the exports. Pages and commands both call this."""

from collections.abc import Callable

from ashdeck.checks.checklist import Checklist, Item, run_checklist
from ashdeck.checks.verification import Verification
from ashdeck.engine.runner import Runner
from ashdeck.exports.prototype.chain import check_chain

EXTRA_CHECKS = {"chain": check_chain}


def full_checklist(
    items: list[Item] | None = None,
    *,
    verification: Verification | None = None,
    starting: Callable[[int, int, str], object] | None = None,
    runner: Runner | None = None,
) -> Checklist:
    """`run_checklist`, with every check that the shipped checklist names."""
    return run_checklist(
        items, extra=EXTRA_CHECKS, verification=verification, starting=starting, runner=runner
    )

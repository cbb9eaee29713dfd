"""What is wrong with a level that is allowed: where it cannot fill, or cannot be won."""

from typing import NamedTuple

from ashdeck.core.spec import Spec
from ashdeck.genres.match3.layout import Place


class Fault(NamedTuple):
    message: str
    cells: frozenset[Place] = frozenset()


def faults_of(spec: Spec) -> list[Fault]:
    return []

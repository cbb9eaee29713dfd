"""What a sheet offers a timeline: variables to follow, and events to count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ashdeck.core.captions import shortened
from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.game import Game
from ashdeck.sheets.language.rulebook import Reading, Rulebook, RuleText
from ashdeck.sheets.simulator import rulebook_of

_LABEL_LETTERS = 60
_TAKEN = ("action", "choice")


class NeedsSheet(InputError):
    """The game is a built-in one or a plug-in."""


def require_sheet(game: Game) -> Rulebook:
    if (book := rulebook_of(game)) is None:
        raise NeedsSheet(
            f"Timeline takes rule sheets, and {game.info.title} is not one. "
            "Open an example such as the idle economy, or write your own, on Rules."
        )
    return book


@dataclass(frozen=True)
class Event:
    name: str
    """action:NAME, choice:NAME, on:NAME, a rule's note, or else `rule N`."""
    label: str
    rules: tuple[int, ...]
    """From 0. It happens whenever one of them has run."""
    kind: str
    """action, choice, on or rule."""


def variables_of(book: Rulebook) -> dict[str, str]:
    """The label of each number variable by its name: the tracked ones, then the score."""
    clocks = _clock_variables(book)

    def rank(reading: Reading) -> tuple[bool, ...]:
        text, name = book.variables[reading.variable], reading.metric.name
        is_score = not text.is_tracked and book.about.get("score", "score") in (name, text.name)
        is_clock = reading.variable in clocks
        return is_clock, not text.is_tracked, not is_score, not reading.is_shown

    ranked = sorted((each for each in book.readings if each.kind.is_number), key=rank)
    texts = (book.variables[each.variable] for each in ranked)
    return {text.name: text.label for text in texts}


def readings_named(book: Rulebook, name: str | None) -> tuple[Reading, ...]:
    """One for each seat, if each has the variable. None at all in a sheet without numbers."""
    offered = variables_of(book)
    name = next(iter(offered), None) if name is None else name
    numbers = [each for each in book.readings if each.kind.is_number]
    found = [each for each in numbers if each.metric.name == name]
    found = found or [each for each in numbers if book.variables[each.variable].name == name]
    if name is not None and not found:
        raise unknown_name("number variable", name, offered)
    return tuple(found)


def events_of(book: Rulebook) -> dict[str, Event]:
    """By name: the actions and `on:` events, then single rows by their notes."""
    groups: dict[str, list[RuleText]] = {}
    for rule in book.rules:
        if ":" in rule.trigger:
            is_classic = book.program.is_classic or rule.trigger.partition(":")[2] in book.actions
            name = rule.trigger if is_classic else rule.trigger.partition("(")[0].strip()
            groups.setdefault(name, []).append(rule)
    events = []
    for name, rules in groups.items():
        kind, _, label = name.partition(":")
        events.append(Event(name, label, _numbers(rules), kind))
    firsts = {event.rules[0] + 1 for event in events if event.kind in _TAKEN}
    rows: dict[str, list[RuleText]] = {}
    for rule in book.rules:
        is_own = rule.condition and rule.number not in firsts  # or it is its trigger over again
        if rule.trigger != "start" and (is_own or rule.trigger == "turn"):
            has_name = rule.note and rule.note not in groups
            rows.setdefault(rule.note if has_name else f"rule {rule.number}", []).append(rule)
    for name, rules in sorted(rows.items(), key=lambda item: not item[1][0].note):
        label = rules[0].note or f"Rule {rules[0].number}, {rules[0]}"
        events.append(Event(name, shortened(label, _LABEL_LETTERS), _numbers(rules), "rule"))
    return {event.name: event for event in sorted(events, key=lambda e: e.kind not in _TAKEN)}


def usual_events(book: Rulebook) -> list[Event]:
    """Those that spend something, among the actions or else the rows that have a condition."""
    events = list(events_of(book).values())
    final = {rule.number for rule in book.program.all_rules() if rule.endings}
    rows = (event for event in events if event.kind == "rule" and event.rules[0] not in final)
    conditional = [event for event in rows if book.rules[event.rules[0]].condition]
    chosen = [event for event in events if event.kind in _TAKEN] or conditional or events
    return [event for event in chosen if _spends(book, event)] or chosen


def events_named(book: Rulebook, names: Sequence[str]) -> tuple[Event, ...]:
    """In the sheet's order. An action or `on:` event may also go by its name alone."""
    events, found = events_of(book), set()
    short = {event.label: event for event in reversed(events.values())}
    for name in names:
        if not (event := events.get(name) or short.get(name)):
            raise unknown_name("event", name, events)
        found.add(event)
    return tuple(event for event in events.values() if event in (found or usual_events(book)))


def _numbers(rules: Iterable[RuleText]) -> tuple[int, ...]:
    return tuple(rule.number - 1 for rule in rules)


def _clock_variables(book: Rulebook) -> list[int]:
    return [each.variable for each in book.readings if each.metric.name == book.clock[0]]


def _spends(book: Rulebook, event: Event) -> bool:
    """True if it subtracts from a variable other than the clock, itself or through an event."""
    program, clocks = book.program, _clock_variables(book)
    effects = (rule.effect.node for rule in program.all_rules() if rule.number in event.rules)
    for node in program.reached(effects):
        if node.op == "set" and node.args[0].op in ("state", "field"):
            place, value = node.args
            taken_from = (part.args[0] for part in value.walk() if part.op == "-")
            if place.value not in clocks and any(n == place or n.op == "old" for n in taken_from):
                return True
    return False

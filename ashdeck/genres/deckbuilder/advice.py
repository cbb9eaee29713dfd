"""Warnings about a deckbuilder spec that is allowed, but probably not meant."""

from collections.abc import Iterator

from ashdeck.core.errors import shown
from ashdeck.core.spec import Spec
from ashdeck.genres.deckbuilder.content import cards_of, fights_in, most_rewards, params_of


def warnings_for(spec: Spec) -> Iterator[str]:
    params, rewards = params_of(spec), most_rewards(spec)
    enemies, intents = spec.rows("enemies"), spec.rows("intents")
    within_reach = [
        card for card in cards_of(spec) if card["count"] or (rewards and card["rewardWeight"])
    ]
    if not any(card["count"] and card["damage"] + card["poison"] for card in within_reach):
        yield "No card in the starting deck has damage or poison, so no fight can be won."
    if params["handLimit"] < params["handSize"]:
        yield (
            f"handLimit is {params['handLimit']}, so a turn draws that many cards "
            f"and not the {params['handSize']} of handSize."
        )
    if enemies and not any(enemy.get("hpPercent") for enemy in enemies):
        yield "enemyHp changes nothing, because no row of enemies has an hpPercent."
    for enemy in enemies:
        if not enemy.get("hp") and not enemy.get("hpPercent"):
            yield f"The enemy {shown(enemy['name'])} has neither hp nor hpPercent, so it has 1 HP."
    all_have_intents = enemies and len({intent["enemy"] for intent in intents}) == len(enemies)
    if all_have_intents and not any(intent.get("attackPercent") for intent in intents):
        yield "enemyAttack changes nothing, because no row of intents has an attackPercent."
    if fights_in(spec) > 1 and params["rewardChoices"] and not rewards:
        yield "No card is offered after a fight, because every rewardWeight is 0."

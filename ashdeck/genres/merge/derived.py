"""Works out the gold for each tier exactly, though goldNum to a tier's power outgrows 64 bits."""

from ashdeck.genres.merge.kernel import MAX_TIER, State, Values
from ashdeck.machine.jit import compiled


@compiled
def derive(values: Values, scratch: State) -> None:
    """A payout is a whole part and the digits of its fraction, in base goldDen, the last first."""
    digits, payouts = scratch.made, values.payouts
    whole, top, bottom, tiers = values.gold_base, values.gold_num, values.gold_den, values.max_tier
    for tier in range(1, tiers + 1):
        payouts[tier], carry = whole, 0
        for place in range(tier - 1):
            carry, digits[place] = divmod(digits[place] * top + carry, bottom)
        whole, digits[tier - 1] = divmod(whole * top + carry, bottom)
    for tier in range(tiers + 1, MAX_TIER + 1):
        payouts[tier] = 0

"""Works out the top level, and each piece's power at every star rank."""

from ashdeck.genres.autobattler.layout import COPIES, STARS, Values
from ashdeck.machine.jit import compiled


@compiled
def derive(values: Values) -> None:
    values.top_level, star = max(values.start_level, values.max_level), values.star_permille
    kinds, traits = values.piece_kind, values.piece_trait
    copies, powers = values.piece_copies, values.piece_power
    for kind in range(values.units_rows):
        trait, power = values.units_trait[kind], values.units_power[kind]
        boost = 1000 + values.traits_bonus_permille[trait]
        for rank in range(STARS):
            piece = kind * STARS + rank
            kinds[piece], traits[piece], copies[piece] = kind, trait, COPIES[rank]
            powers[piece, 0], powers[piece, 1] = power, power * boost // 1000
            power = power * star // 1000

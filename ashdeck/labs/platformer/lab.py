"""The platformer's studies, in the order that the Lab page lists them."""

from ashdeck.labs.platformer.flow_band import flow_band
from ashdeck.labs.platformer.frame_checks import frame_checks
from ashdeck.labs.platformer.game_feel import game_feel
from ashdeck.labs.platformer.knockback import knockback_decay
from ashdeck.labs.platformer.presentation import timing_or_presentation
from ashdeck.labs.platformer.skill_curve import skill_curve

STUDIES = (skill_curve, flow_band, game_feel, frame_checks, knockback_decay, timing_or_presentation)

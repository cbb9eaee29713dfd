"""The platformer's studies, in the order that the Lab page lists them."""

from ashdeck.labs.platformer.flow_band import flow_band, flow_options
from ashdeck.labs.platformer.frame_checks import LIMIT, frame_checks
from ashdeck.labs.platformer.game_feel import feel_options, game_feel
from ashdeck.labs.platformer.knockback import knockback_decay
from ashdeck.labs.platformer.presentation import timing_or_presentation
from ashdeck.labs.platformer.skill_curve import REACH, skill_curve
from ashdeck.studies.study import Study

# fmt: off
STUDIES: tuple[Study, ...] = (
    Study("skill-curve", "Skill curve", "How exact must the presses be to clear the level?",
          skill_curve, lambda game: (REACH,)),
    Study("flow-band", "Flow band", "How wide should a platform be for each skill level?",
          flow_band, flow_options),
    Study("game-feel", "Game feel", "What do coyote time and the input buffer forgive?",
          game_feel, feel_options),
    Study("frame-checks", "Frame checks", "Do the controls keep their promises on every frame?",
          frame_checks, lambda game: (LIMIT,)),
    Study("knockback", "Knock-back", "How far, and for how long, does a wall throw the runner?",
          knockback_decay, samples=False),
    Study("presentation", "Timing or presentation", "Which parameters are safe to polish?",
          timing_or_presentation),
)
# fmt: on

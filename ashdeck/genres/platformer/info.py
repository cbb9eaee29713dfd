"""What a designer can change in the platformer, and what it reports."""

from ashdeck.core.info import GameInfo, Mechanic, Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Param, TableSchema
from ashdeck.genres.platformer.bots import RANDOM_PRESS_ODDS
from ashdeck.genres.platformer.kernel import MAX_FRAMES, MAX_PLATFORMS, MAX_SPEED

CELL = 1000
MAX_WINDOW = 30
MAX_SHIFT = 120
MAX_LENGTH = 500 * CELL
ERROR_PARAMS = {bot: f"{bot}Error" for bot in ("casual", "skilled", "expert")}

# fmt: off
PARAMS = (
    Param("jumpHeight", "Jump height", 100, 10 * CELL, slider=(1000, 4000), step=50, decimals=3,
          unit="cells", help="How far a jump rises. A higher jump also carries further."),
    Param("runSpeed", "Run speed", 20, MAX_SPEED, slider=(60, 240), step=5, decimals=3,
          unit="cells a frame", help="The runner never stops, on the ground or in the air."),
    Param("gravity", "Gravity", 2, 200, slider=(6, 40), decimals=3, unit="cells a frame²",
          help="Stronger gravity keeps a jump's height, but makes it quicker and shorter."),
    Param("coyoteFrames", "Coyote time", 0, MAX_WINDOW, slider=(0, 12), unit="frames",
          help="How long after running off an edge a press still jumps."),
    Param("bufferFrames", "Input buffer", 0, MAX_WINDOW, slider=(0, 12), unit="frames",
          help="How long a press made in the air waits for the landing."),
    Param("runway", "Runway", MAX_SPEED, MAX_LENGTH, slider=(1000, 12000), step=250, decimals=3,
          unit="cells", help="The length of the ground before the first gap, at height 0."),
    Param("knockback", "Knock-back speed", 0, MAX_SPEED, slider=(0, 500), step=10, decimals=3,
          unit="cells a frame", help="How fast a wall throws the runner back."),
    Param("knockbackKeepPermille", "Knock-back kept each frame", 0, 990, slider=(0, 950), step=25,
          unit="‰", help="The speed is rounded down each frame. Running resumes at 0."),
    Param("frameLimit", "Frame limit", 1, MAX_FRAMES, slider=(60, 1200), step=20, unit="frames",
          help="A run still going after this many frames is not cleared."),
    *(Param(name, f"Timing error, {bot}", 0, 60, slider=(0, 20), unit="frames",
            help=f"The {bot} bot presses up to this many frames early or late, all equally often.")
      for bot, name in ERROR_PARAMS.items()),
    Param("feedbackDelay", "Feedback delay", 0, MAX_WINDOW, slider=(0, 12), unit="frames",
          cosmetic=True, help="From a jump, landing or bump to its sound and shake."),
    Param("shakeFrames", "Shake length", 0, 60, slider=(0, 20), unit="frames", cosmetic=True,
          help="How long the camera shakes after each cue."),
    Param("shakeSize", "Shake size", 0, CELL, slider=(0, 500), step=10, decimals=3, unit="cells",
          cosmetic=True, help="How far the camera moves when a shake begins."),
    Param("frameRate", "Frame rate", 1, 1000, slider=(20, 240), step=5, unit="frames a second",
          cosmetic=True, help="Only turns frames into milliseconds. Bots err in frames."),
)

PLATFORMS = TableSchema("platforms", "Platforms", (
    Param("gap", "Gap before it", 0, MAX_LENGTH, slider=(0, 8000), step=200, decimals=3,
          unit="cells", help="The pit between the previous platform and this one."),
    Param("width", "Width", MAX_SPEED, MAX_LENGTH, slider=(500, 6500), step=100, decimals=3,
          unit="cells", help="Room to land and take off. Later platforms move along with it."),
    Param("height", "Height", -20 * CELL, 20 * CELL, slider=(-4000, 6000), step=200, decimals=3,
          unit="cells", help="Of its top, above the runway."),
    Param("shift", "Press shift", -MAX_SHIFT, MAX_SHIFT, slider=(-12, 12), default=0, unit="frames",
          help="Bots press this much later for it (earlier if negative), as at a misleading cue."),
), max_rows=MAX_PLATFORMS, help="The level from left to right. Reaching the last row clears it.")

MECHANICS = (
    Mechanic("Run and jump", "The runner keeps one speed, and every jump follows the same arc.",
             fields=("runSpeed", "jumpHeight", "gravity"), invariant="arcInRange"),
    Mechanic("Landing", "Platforms are solid pillars with pits between them.",
             fields=("runway", "platforms.gap", "platforms.width", "platforms.height"),
             invariant="solidGround"),
    Mechanic("Coyote time", "A press just after an edge still jumps.",
             fields=("coyoteFrames",), invariant="coyoteInRange"),
    Mechanic("Input buffer", "A press just before a landing jumps as soon as it can.",
             fields=("bufferFrames",), invariant="pressesConserved"),
    Mechanic("Knock-back", "A wall throws the runner back, at a speed that dies away.",
             fields=("knockback", "knockbackKeepPermille"), invariant="knockbackInRange"),
    Mechanic("Player timing", "Presses come early or late. The game itself has no luck.",
             fields=(*ERROR_PARAMS.values(), "platforms.shift"), invariant="pressesConserved"),
    Mechanic("Frame limit", "A run that takes too long is not cleared.",
             fields=("frameLimit",), invariant="frameInRange"),
)
# fmt: on

INFO = GameInfo(
    name="platformer",
    title="Platformer",
    summary="Time each jump to carry a runner over the gaps to the last platform.",
    version="1",
    params=PARAMS,
    tables=(PLATFORMS,),
    bots={
        "random": f"Presses on one frame in {RANDOM_PRESS_ODDS}, wherever it is.",
        **{
            bot: f"Aims at the best frame for each jump, and misses it by up to {name}."
            for bot, name in ERROR_PARAMS.items()
        },
        "perfect": "Presses on the best frame for each jump, so every seed gives the same run.",
    },
    metrics=(
        Metric("frames", "Frames"),
        Metric(
            "margin",
            "Landing margin in 1/1000 cell",
            "The closest landing to an edge in a cleared run; "
            "otherwise minus the distance to the last platform.",
        ),
        Metric("platforms", "Furthest platform"),
        Metric("presses", "Presses"),
        Metric("jumps", "Jumps", "The presses that were answered."),
        Metric("bumps", "Walls hit"),
    ),
    score="platforms",
    length="frames",
    margin="margin",
    axes=("jumpHeight", "runSpeed"),
    endings={Result.WIN: "Level cleared", Result.LOSS: "Fell", Result.TIMEOUT: "Out of frames"},
    mechanics=MECHANICS,
    invariants={
        "pressesConserved": "Every press became a jump, was dropped, or waits within the buffer.",
        "solidGround": "The runner is never inside a platform, and stands only on top of one.",
        "arcInRange": "The runner is never ahead of its speed, nor above one jump's height.",
        "coyoteInRange": "Coyote time runs only while falling, and for at most coyoteFrames.",
        "knockbackInRange": "Knock-back follows a bump, and is never faster than knockback.",
        "feedbackOnTime": "Every cue has been shown, or is due within feedbackDelay.",
        "frameInRange": "The frame is between 0 and frameLimit.",
    },
)

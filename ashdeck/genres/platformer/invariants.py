"""What must hold after every frame of the platformer."""

from ashdeck.genres.platformer.kernel import Rules, State


def solid_ground(state: State, rules: Rules) -> bool:
    tops = [
        rules.top[index]
        for index in range(rules.platforms_rows + 1)
        if rules.left[index] <= state.x < rules.right[index]
    ]
    return tops == [state.y] if state.grounded else all(state.y >= top for top in tops)


def arc_in_range(state: State, rules: Rules) -> bool:
    return (
        0 <= state.x <= state.frame * rules.run_speed
        and rules.floor <= state.y <= rules.top[state.platform] + rules.apex
    )


def feedback_on_time(state: State, rules: Rules) -> bool:
    waiting = int(state.cues_waiting)
    return (
        state.cues_raised == state.cues_shown + waiting.bit_count()
        and waiting.bit_length() <= rules.feedback_delay
    )


CHECKS = {
    "pressesConserved": lambda state, rules: (
        state.presses == state.jumps + state.dropped + (state.buffer > 0)
        and 0 <= state.buffer <= rules.buffer_frames
    ),
    "solidGround": solid_ground,
    "arcInRange": arc_in_range,
    "coyoteInRange": lambda state, rules: (
        0 <= state.coyote <= (0 if state.grounded or state.rise > 0 else rules.coyote_frames)
    ),
    "knockbackInRange": lambda state, rules: (
        0 <= state.knock <= (rules.knockback if state.bumps else 0)
    ),
    "feedbackOnTime": feedback_on_time,
    "frameInRange": lambda state, rules: 0 <= state.frame <= rules.frame_limit,
}

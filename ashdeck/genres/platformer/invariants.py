"""What must hold after every frame of the platformer."""

from ashdeck.genres.platformer.kernel import State, Values


def solid_ground(state: State, values: Values) -> bool:
    tops = [
        values.top[index]
        for index in range(values.platforms_rows + 1)
        if values.left[index] <= state.x < values.right[index]
    ]
    return tops == [state.y] if state.grounded else all(state.y >= top for top in tops)


def arc_in_range(state: State, values: Values) -> bool:
    return (
        0 <= state.x <= state.frame * values.run_speed
        and values.floor <= state.y <= values.top[state.platform] + values.apex
    )


def feedback_on_time(state: State, values: Values) -> bool:
    waiting = int(state.cues_waiting)
    return (
        state.cues_raised == state.cues_shown + waiting.bit_count()
        and waiting.bit_length() <= values.feedback_delay
    )


def presses_conserved(state: State, values: Values) -> bool:
    return (
        state.presses == state.jumps + state.dropped + (state.buffer > 0)
        and 0 <= state.buffer <= values.buffer_frames
    )


def coyote_in_range(state: State, values: Values) -> bool:
    return 0 <= state.coyote <= (0 if state.grounded or state.rise > 0 else values.coyote_frames)


def knockback_in_range(state: State, values: Values) -> bool:
    return 0 <= state.knock <= (values.knockback if state.bumps else 0)


def frame_in_range(state: State, values: Values) -> bool:
    return 0 <= state.frame <= values.frame_limit

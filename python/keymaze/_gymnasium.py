"""What the environments need to know of Gymnasium itself."""

import inspect

import gymnasium

OLDEST = (1, 1)

if tuple(int(number) for number in gymnasium.__version__.split(".")[:2]) < OLDEST:
    _needed = ".".join(map(str, OLDEST))
    raise ImportError(
        f"keymaze's environments need Gymnasium {_needed} or later, and this is"
        f' {gymnasium.__version__}; run pip install --upgrade "gymnasium>={_needed}"'
    )


def is_made_with_time_limit() -> bool:
    """Whether the `gymnasium.make` that is making an environment has a `max_episode_steps`.

    It passes that only to a wrapper, and leaves it out of the spec that the environment gets. Yet
    the usual limit on steps must give way to it, or it would cut a longer episode short.
    """
    frame = inspect.currentframe()
    while frame and frame.f_code is not gymnasium.make.__code__:
        frame = frame.f_back
    if frame is None:
        return False
    given = frame.f_locals["max_episode_steps"]
    return given is not None or frame.f_locals["env_spec"].max_episode_steps is not None

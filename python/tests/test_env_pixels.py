import subprocess
from pathlib import Path

import gymnasium
import keymaze
import numpy as np
import pytest
from keymaze.env import MazeEnv

NAME = "keymaze/Maze-v0"
DOWN, LEFT, RIGHT, UP = range(4)


def squares(picture, side=8):
    """The bytes of each square, by row and column."""
    rows = np.split(picture, len(picture) // side)
    return [[it.tobytes() for it in np.split(row, row.shape[1] // side, axis=1)] for row in rows]


def test_each_square_of_a_picture_stands_for_just_what_is_on_it(mixes):
    given = {"levels": mixes[mixes.stats["solvable"]], "split": "all", "max_steps": 15}
    codes, pixels = MazeEnv(**given), MazeEnv(observation="pixels", **given)
    codes.reset(seed=1), pixels.reset(seed=1)
    looks, meanings = {}, {}
    for action in np.random.default_rng(1).integers(5, size=1500):
        seen, _, terminated, truncated, _ = codes.step(action)
        picture = squares(pixels.step(action)[0])
        if terminated or truncated:
            codes.reset(), pixels.reset()
            continue
        for (y, x), ground in np.ndenumerate(seen["ground"]):
            movers, is_agent = int(seen["movers"][y, x]), seen["tiles"][y, x] == 4
            is_open = ground == 5 and seen["keys_left"] == 0
            content = (ground, movers, is_agent, is_agent and seen["small_keys"], is_open)
            if movers.bit_count() < 2:
                assert looks.setdefault(content, picture[y][x]) == picture[y][x]
                assert meanings.setdefault(picture[y][x], content) == content
    assert len(looks) > 35


def test_a_radius_is_a_window_and_a_tile_size_a_scale():
    def first(**settings):
        return MazeEnv(observation="pixels", **settings).reset(seed=1)[0]

    whole = first()
    ((y, x),) = np.argwhere(MazeEnv().reset(seed=1)[0] == 4)
    assert whole.shape == (120, 160, 3)
    assert np.array_equal(first(tile_size=24), whole.repeat(3, 0).repeat(3, 1))
    window = first(radius=20)[(20 - y) * 8 :, (20 - x) * 8 :]
    assert np.array_equal(window[:120, :160], whole)
    assert len(np.unique(window[120:].reshape(-1, 3), axis=0)) == 1


def test_a_frame_shows_the_whole_level_at_one_size():
    given = {"levels": ["SKD", "S.\n.K\nD."], "split": "all", "order": "sequential"}
    envs = gymnasium.make_vec(NAME, 2, observation="egocentric", render_mode="rgb_array", **given)
    envs.reset()
    pictures = gymnasium.make_vec(NAME, 2, observation="pixels", tile_size=32, **given).reset()[0]
    assert pictures.shape == (2, 96, 96, 3) and np.array_equal(envs.render(), pictures)
    wide = MazeEnv(render_mode="rgb_array", size=(301, 9))
    assert wide.render().shape == (36, 1204, 3)


def test_a_death_is_shown_where_it_happened():
    env = MazeEnv(levels=["^S.D"], split="all", observation="pixels")
    (before,) = squares(env.reset()[0])
    (after,) = squares(env.step(LEFT)[0])
    assert after[1:] == [before[2], before[2], before[3]] and after[0] not in before


def test_record_video_films_an_episode():
    config = pytest.importorskip("moviepy.config")
    env = gymnasium.make(NAME, render_mode="rgb_array", size=(7, 5), keys=1, traps=1, enemies=0)
    env = gymnasium.wrappers.RecordVideo(env, "videos", lambda episode: True)
    env.reset(seed=1)
    for action in keymaze.solve(env.unwrapped.level).actions[0]:
        *_, info = env.step(action)
    last = env.render()
    env.close()
    # MoviePy's own reader leaves its pipes open whenever ffmpeg ends first.
    (video,) = Path("videos").glob("*.mp4")
    decode = [config.FFMPEG_BINARY, "-i", video, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    frames = np.frombuffer(subprocess.check_output(decode), np.uint8).reshape(-1, *last.shape)
    assert info["is_success"] and len(frames) > info["par"]
    assert np.abs(frames[-1].astype(int) - last).mean() < 5

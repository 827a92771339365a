import copy

import gymnasium
import keymaze
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from keymaze.env import MazeEnv, game_seeds

NAME = "keymaze/Maze-v0"
DOWN, LEFT, RIGHT, UP, WAIT = range(5)
WAYS = [(0, 1), (-1, 0), (1, 0), (0, -1)]
# The direction of each arrow's code, and of each patrol's bit.
ARROWS = {18: LEFT, 19: RIGHT, 20: UP, 21: DOWN}
PATROLS = {1: LEFT, 2: RIGHT, 4: UP, 8: DOWN}
BACK = {DOWN: UP, LEFT: RIGHT, RIGHT: LEFT, UP: DOWN}
CHASER, VACATED, OPENED = 16, 29, 30


@pytest.fixture(scope="module")
def solvable(mixes):
    return mixes[mixes.stats["solvable"]]


class Dream:
    """The game again, from its rules and one observation alone."""

    def __init__(self, seen):
        self.ground = {(x, y): code for (y, x), code in np.ndenumerate(seen["ground"])}
        self.movers = {(x, y): int(bits) for (y, x), bits in np.ndenumerate(seen["movers"]) if bits}
        ((y, x),) = np.argwhere(seen["tiles"] == 4)
        self.agent = (x, y)
        self.keys_left = seen["keys_left"]
        self.small_keys = seen["small_keys"]
        self.chaser_speed = seen["chaser_speed"]
        self.door_passable = seen["door_passable"]

    def beside(self, square, way):
        return square[0] + WAYS[way][0], square[1] + WAYS[way][1]

    def can_go(self, way):
        code = self.ground.get(self.beside(self.agent, way), 1)
        return not (
            code in (1, 12)
            or (code == 5 and self.keys_left and not self.door_passable)
            or (code == 23 and not self.small_keys)
            or ARROWS.get(code) == BACK[way]
            or ARROWS.get(self.ground[self.agent], way) != way
        )

    def take(self, code):
        if code in (6, 7):
            self.keys_left = max(self.keys_left - 1, 0)
        if code == 7:
            self.ground = {at: OPENED if it == 12 else it for at, it in self.ground.items()}
        self.small_keys += int(code == 22) - int(code == 23)
        self.ground[self.agent] = {7: VACATED, 22: VACATED, 6: VACATED, 23: OPENED}.get(code, code)

    def admits(self, square):
        return self.ground.get(square, 1) not in (1, 2, 5, 12, 23, OPENED)

    def patrol(self, square, way):
        if self.admits(self.beside(square, way)):
            square = self.beside(square, way)
            way = way if self.admits(self.beside(square, way)) else BACK[way]
        return square, next(bit for bit in PATROLS if PATROLS[bit] == way)

    def chase(self, square):
        for _ in range(self.chaser_speed):
            dx, dy = np.sign(np.subtract(self.agent, square))
            steps = [(square[0] + dx, square[1]), (square[0], square[1] + dy)]
            square = next((to for to in steps if to != square and self.admits(to)), square)
        return square, CHASER

    def step(self, action):
        """Plays a turn, and tells whether it ends in "is_dead" or "is_success"."""
        if action != WAIT and not self.can_go(action):
            return None
        sliding = self.ground[self.agent] == 17
        while action != WAIT and self.can_go(action):
            self.agent = self.beside(self.agent, action)
            code = self.ground[self.agent]
            if code == 2 or self.agent in self.movers:
                return "is_dead"
            if code == 5 and not self.keys_left:
                return "is_success"
            self.take(code)
            sliding = code == 17 or (sliding and code != 0 and code not in ARROWS)
            if not sliding:
                break
        before, self.movers = self.movers, {}
        for square, bits in before.items():
            moved = [self.patrol(square, way) for bit, way in PATROLS.items() if bits & bit]
            for to, bit in moved + ([self.chase(square)] if bits & CHASER else []):
                self.movers[to] = self.movers.get(to, 0) | bit
        return "is_dead" if self.agent in self.movers else None

    def summary(self):
        # Where the door needs no key, a plain one is never taken, and is as good as gone.
        spare = 6 if self.keys_left == 0 else None
        ground = {at: VACATED if code == spare else code for at, code in self.ground.items()}
        return vars(self) | {"ground": ground}


@pytest.mark.parametrize("door", ["blocks", "passable"])
def test_an_observation_decides_what_every_action_does(solvable, door):
    levels = copy.copy(solvable)
    levels.closed_door = door
    env = MazeEnv(levels=levels, split="all", play_on_when_doomed=True, max_steps=15)
    random = np.random.default_rng(1)
    seen, _ = env.reset(seed=1)
    endings = set()
    for action in random.integers(5, size=4000):
        dream = Dream(seen)
        ending = dream.step(action)
        seen, _, terminated, truncated, info = env.step(action)
        assert env.observation_space.contains(seen)
        assert [name for name in ["is_dead", "is_success"] if info[name]] == [ending] * terminated
        if ending is None:
            assert Dream(seen).summary() == dream.summary(), env.level
        endings.add(ending)
        if terminated or truncated:
            seen, _ = env.reset()
    assert endings == {None, "is_dead", "is_success"}


def test_best_moves_win_at_par(solvable):
    env = MazeEnv(levels=solvable, split="all")
    for number, par in enumerate(solvable.stats["steps"].astype(int)):
        _, info = env.reset(options={"level": number})
        for to_go in range(par, 0, -1):
            assert info["steps_to_go"] == to_go
            *_, info = env.step(np.flatnonzero(info["optimal_moves"])[-1])
        assert (info["is_success"], info["is_doomed"], info["steps_to_go"]) == (True, False, 0)


@pytest.mark.parametrize("settings", [{}, {"observation": "egocentric", "radius": 2}])
def test_gymnasiums_own_checks_pass(solvable, settings):
    check_env(
        gymnasium.make(NAME, levels=solvable, split="all", render_mode="ansi", **settings).unwrapped
    )


def test_the_spaces_grow_only_as_the_levels_need():
    plain = MazeEnv(levels=["SKD"], split="all")
    assert plain.observation_space == spaces.Box(0, 16, (1, 3), np.uint8)
    info = plain.reset()[1]
    assert (plain.action_space.n, len(info["optimal_moves"]), len(info)) == (4, 4, 7)

    icy = MazeEnv(levels=["SKD", "mechanics: ice\nS~D"], split="all")
    assert isinstance(icy.observation_space, spaces.Dict) and icy.action_space.n == 4

    hunted = MazeEnv(levels=["SKD", "mechanics: chasers\nDS#M"], split="all", where="keys == 1")
    assert hunted.action_space.n == len(hunted.reset()[1]["optimal_moves"]) == 5
    assert hunted.step(WAIT)[4]["steps_to_go"] == 2


def test_movers_show_their_headings_and_what_they_hide():
    env = MazeEnv(
        levels=["mechanics: ice, patrols\nS~K.D\n#####\n#}~{#"], split="all", render_mode="ansi"
    )
    assert env.reset()[0]["tiles"][2].tolist() == [1, 25, 17, 24, 1]
    seen, *_ = env.step(RIGHT)
    assert seen["movers"][2].tolist() == [0, 0, 3, 0, 0]
    assert seen["ground"][[0, 2]].tolist() == [[29, 17, 29, 0, 5], [1, 29, 17, 29, 1]]
    env.step(WAIT)
    assert env.render() == ",~,SD\n#####\n#}~{#\n"


def test_an_egocentric_view_is_a_window_on_each_layer(solvable):
    full = gymnasium.make_vec(NAME, 16, levels=solvable, split="all")
    near = gymnasium.make_vec(
        NAME, 16, levels=solvable, split="all", observation="egocentric", radius=1
    )
    wholes, windows = full.reset(seed=1)[0], near.reset(seed=1)[0]
    for actions in np.random.default_rng(1).integers(5, size=(30, 16)):
        for game, y, x in np.argwhere(wholes["tiles"] == 4):
            for layer, beyond in [("tiles", 1), ("ground", 1), ("movers", 0)]:
                padded = np.pad(wholes[layer][game], 1, constant_values=beyond)
                assert np.array_equal(windows[layer][game], padded[y : y + 3, x : x + 3])
        wholes, windows = full.step(actions)[0], near.step(actions)[0]


def test_doom_is_neither_a_win_nor_a_death():
    def play(*actions, **settings):
        env = MazeEnv(
            levels=["mechanics: arrows\nDS>.^"], split="all", doom_reward=-0.25, **settings
        )
        env.reset()
        for action in actions:
            _, reward, terminated, _, info = env.step(action)
        flags = [name for name in ["is_success", "is_dead", "is_doomed"] if info[name]]
        return reward, terminated, flags, info["steps_to_go"]

    assert play(LEFT) == (1, True, ["is_success"], 0)
    assert play(RIGHT) == (-0.25, True, ["is_doomed"], -1)
    assert play(RIGHT, RIGHT, play_on_when_doomed=True) == (0, False, ["is_doomed"], -1)
    assert play(RIGHT, RIGHT, RIGHT, play_on_when_doomed=True) == (-1, True, ["is_dead"], -1)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_vector_environment_plays_as_gymnasiums_own_does(solvable, mode):
    ours = gymnasium.make_vec(NAME, 4, autoreset_mode=mode, levels=solvable, split="all")
    theirs = gymnasium.make_vec(
        NAME, 4, "sync", {"autoreset_mode": mode}, levels=solvable, split="all"
    )
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert data_equivalence(ours.reset(seed=2), theirs.reset(seed=game_seeds(2, 4)))
    for actions in np.random.default_rng(1).integers(5, size=(100, 4)):
        *our_arrays, our_infos = ours.step(actions)
        *their_arrays, their_infos = theirs.step(actions)
        assert data_equivalence(tuple(our_arrays), tuple(their_arrays))
        assert our_infos.keys() == their_infos.keys()
        for name in their_infos.keys() - {"final_info"}:
            assert data_equivalence(our_infos[name], their_infos[name]), name


def test_a_recipe_of_plain_levels_keeps_its_spaces():
    env = gymnasium.make(NAME, preset="dungeon")
    assert env.observation_space.high.max() == 16 and env.action_space.n == len(keymaze.MOVES)

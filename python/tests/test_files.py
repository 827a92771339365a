import pickle
from pathlib import Path
from xml.etree import ElementTree

import keymaze
import pytest


@pytest.mark.filterwarnings("ignore::keymaze.KeymazeWarning")
@pytest.mark.parametrize(
    ("path", "form"),
    [(f"a.{extension}", None) for extension in ["txt", "json", "jsonl", "npy"]]
    + [("out/a.ldtk", None), ("out", "csv"), ("out", "tiled"), ("out", "unity")],
)
def test_levels_come_back_from_every_format(path, form):
    levels = keymaze.generate(4, seed=1, preset="dungeon", terrain=20)
    keymaze.write(levels, path, form)
    assert [level.id for level in keymaze.read(path)] == levels.stats["id"].tolist()
    with pytest.raises(FileExistsError, match="force=True"):
        keymaze.write(keymaze.generate(4, seed=2, preset="dungeon"), path, form)
    keymaze.write(levels, Path(path), form, force=True)


def test_thin_walls_and_a_page_can_be_written():
    maze = "+---+---+\n| S   G |\n+---+---+\n"
    keymaze.write(maze, "maze.txt", "thin")
    assert keymaze.read("maze.txt")[0].id == keymaze.Level(maze).id
    keymaze.write(maze, "play.html")
    assert str(keymaze.Level(maze)).splitlines()[1] in Path("play.html").read_text()


def test_the_message_for_other_symbols_gives_the_argument():
    text = "XXXXX\nX@.%X\nXXXXX\n"
    with pytest.raises(ValueError, match="legend="):
        keymaze.read(text)
    (level,) = keymaze.read(text, legend={"X": "wall", "@": "start", "%": "door"}, key_at=[(2, 1)])
    assert (level.start, level.keys, level.door) == ((1, 1), [(2, 1)], (3, 1))
    with pytest.warns(keymaze.KeymazeWarning):
        assert len(keymaze.read("SD\n\nSS\n", skip_invalid=True)) == 1
    with pytest.raises(FileNotFoundError):
        keymaze.read("missing.txt")


def test_a_field_and_a_tile_width_can_be_given():
    text = '{"maze": ["########", "##S D ##", "########"]}\n'
    with pytest.raises(ValueError, match='grid_field="maze"'):
        keymaze.read(text)
    with pytest.raises(ValueError, match="tile_width=2"):
        keymaze.read(text, grid_field="maze")
    (level,) = keymaze.read(text, grid_field="maze", tile_width=2)
    assert (level.start, level.door) == ((1, 1), (2, 1))


def test_a_pack_is_that_of_the_command(command):
    command("pack", "-n", "6", "--seed", "3", "--by", "steps", "--range", "30..90", "-o", "world")
    pack = keymaze.pack(6, seed=3, by="steps", range=(30, 90), name="world", output="mine")
    assert Path("mine/pack.json").read_text() == Path("world/pack.json").read_text()
    assert list(pack) == keymaze.read("world")
    assert keymaze.analyze(pack, "steps")["steps"].tolist() == pack.values


def test_a_pack_without_a_folder_writes_nothing():
    levels = keymaze.generate(50, seed=1)
    with pytest.warns(keymaze.KeymazeWarning, match="1 of 2 slots"):
        pack = keymaze.pack(by="steps", targets=[50, 900], tolerance=9, levels=levels)
    assert (pack.missing, pack[0].id in levels.stats["id"]) == ([2], True)
    assert not list(Path().iterdir())


def test_a_level_draws_itself_and_its_name_stays_text():
    level = keymaze.Level("name: <b>&'\nS^K\n.#.\n..D")
    picture = ElementTree.fromstring(level._repr_svg_())
    assert [part.text for part in picture if part.text] == ["<b>&', 3x3", "S", "^", "K", "D"]
    assert 'points="0.5,0.5 0.5,1.5 "' in level.svg("DR")
    assert keymaze.generate(9)._repr_html_().count("<svg") == 6
    assert "<b>" not in keymaze.pack(1, name="<b>")._repr_html_()
    assert pickle.loads(pickle.dumps(level)) in {level}

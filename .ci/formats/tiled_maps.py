"""Opens maps in JSON, and maps in a user's own tileset, with Tiled."""

import json
import unittest
from pathlib import Path
from typing import Any

import numpy  # type: ignore[import-not-found]
from PIL import Image, ImageDraw  # type: ignore[import-not-found]
from programs import convert, run

LEVELS = """name: "Café" <1>: & more
zone: ice
closed-door: passable
costs: 0,1=300
S.#^E2
K..rD9
gbyp..
RGBYP.

mechanics: all
keys-needed: 1
chaser-speed: 1
S~<>avD
fL{}AVM
#K.r3rD
"""
SIDE = 12
# The arrow points up: only its top edge is white.
COLOURS = {
    "floor": "#102030",
    "wall": "#808080",
    "start": "#00ff00",
    "door": "#0000ff",
    "up-arrow": "#ff0000",
}
DETAILS = """<tile id="5" type="wall">
  <properties><property name="hits" type="int" value="3"/><property name="note" value="7"/></properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="1.5"><polygon points="0,0 9,0 4,4"/></object></objectgroup>
  <animation><frame tileid="1" duration="100"/><frame tileid="5" duration="50"/></animation>
</tile>"""


def drawn(path: str | Path, *flags: str) -> Any:
    # tmxrasterizer exits with 0 even when the tileset is missing, so compare pixels.
    run("tmxrasterizer", "--no-smoothing", *flags, path, "drawn.png")
    return numpy.array(Image.open("drawn.png").convert("RGBA"))


def write_tileset(more: str = "") -> None:
    Path("art").mkdir(exist_ok=True)
    image = Image.new("RGBA", (6 * SIDE, SIDE))
    pen = ImageDraw.Draw(image)
    for place, colour in enumerate(COLOURS.values()):
        margin = 0 if place < 2 else 2
        pen.rectangle(
            [place * SIDE + margin, margin, (place + 1) * SIDE - 1 - margin, SIDE - 1 - margin],
            colour,
        )
    pen.line([4 * SIDE + 2, 2, 5 * SIDE - 3, 2], "#ffffff")
    image.save("art/mine.png")
    tiles = "".join(f'<tile id="{place}" type="{name}"/>' for place, name in enumerate(COLOURS))
    Path("art/mine.tsx").write_text(
        f'<tileset name="mine" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="6" columns="6" objectalignment="top">'
        f'<image source="mine.png" width="{6 * SIDE}" height="{SIDE}"/>{tiles}{more}</tileset>'
    )


class TiledMaps(unittest.TestCase):
    def test_json_is_drawn_as_xml_is_and_saved_with_the_same_levels(self) -> None:
        Path("all.txt").write_text(LEVELS, encoding="utf-8")
        convert("all.txt", "tmj", "-o", "json")
        convert("all.txt", "tiled", "-o", "xml")
        Path("again").mkdir()
        for entry in json.loads(Path("json/all.world").read_text(encoding="utf-8"))["maps"]:
            path = Path("json", entry["fileName"])
            picture = drawn(path, "--hide-layer", "Costs")
            numpy.testing.assert_array_equal(picture, drawn(Path("xml", path.stem + ".tmx")))
            self.assertEqual(picture.shape[:2], (entry["height"], entry["width"]))
            run("tiled", "--export-map", "json", path, Path("again", path.name))
        self.assertEqual(convert("again", "text"), convert("all.txt", "text"))

    def test_a_world_is_drawn_with_each_map_in_its_place(self) -> None:
        Path("two.txt").write_text("S#D\n...\n\nDS\n")
        convert("two.txt", "tmj", "-o", "world")
        whole = drawn("world/two.world")
        numpy.testing.assert_array_equal(whole[:64, :96], drawn("world/001-level.tmj"))
        numpy.testing.assert_array_equal(whole[:32, 160:], drawn("world/002-level.tmj"))

    def test_a_users_tiles_are_drawn_on_their_floor_and_point_the_right_way(self) -> None:
        write_tileset()
        Path("own.txt").write_text("mechanics: arrows\nS#D.\n<>av\n")
        white_edges = {0: (6, 2), 1: (6, 9), 2: (2, 6), 3: (9, 6)}
        for to, extension, saved_as in [("tiled", "tmx", "tmx"), ("tmj", "tmj", "json")]:
            convert("own.txt", to, "--tileset", "art/mine.tsx", "-o", f"game/{to}")
            path = Path(f"game/{to}/001-level.{extension}")
            picture = drawn(path)
            middles = ["#" + bytes(picture[6, x * SIDE + 6, :3]).hex() for x in range(4)]
            self.assertEqual(
                middles, [COLOURS[name] for name in ["start", "wall", "door", "floor"]]
            )
            self.assertEqual(bytes(picture[0, 0]).hex(), "102030ff")
            for x, (down, across) in white_edges.items():
                self.assertEqual(
                    picture[SIDE + down, x * SIDE + across].tolist(), [255] * 4, (to, x)
                )
            run("tiled", "--export-map", saved_as, path, path.with_stem("saved"))
            self.assertEqual(convert(path.with_stem("saved"), "text"), convert("own.txt", "text"))

    def test_a_tileset_is_embedded_as_tiled_would_embed_it(self) -> None:
        write_tileset(DETAILS)
        run("tiled", "--export-tileset", "json", "art/mine.tsx", "art/mine.tsj")
        Path("one.txt").write_text("S#D\n")
        ours, tileds = (
            json.loads(convert("one.txt", "tmj", "--tileset", f"art/mine.{extension}"))["tilesets"]
            for extension in ["tsx", "tsj"]
        )
        self.assertEqual(ours, tileds)

    def test_an_object_is_read_where_its_offset_draws_it(self) -> None:
        write_tileset()
        Path("art/far.tsx").write_text(
            Path("art/mine.tsx").read_text().replace("<image", '<tileoffset x="24" y="12"/><image')
        )
        floor = ",".join(["1"] * 35 + ["4"])
        for placing in [
            'width="12" height="12"',
            'width="6" height="6"',
            'width="12" height="12" rotation="90"',
        ]:
            Path("art/far.tmx").write_text(
                '<map orientation="orthogonal" width="6" height="6" tilewidth="12" tileheight="12">'
                '<tileset firstgid="1" source="mine.tsx"/><tileset firstgid="7" source="far.tsx"/>'
                f'<layer width="6" height="6"><data encoding="csv">{floor}</data></layer>'
                f'<objectgroup><object gid="9" x="29" y="13" {placing}/></objectgroup></map>'
            )
            y, x = (
                numpy.argwhere((drawn("art/far.tmx")[..., :3] == [0, 255, 0]).all(axis=2)).mean(
                    axis=0
                )
                // SIDE
            )
            self.assertEqual(
                json.loads(convert("art/far.tmx", "jsonl"))["rows"][int(y)][int(x)], "S", placing
            )


if __name__ == "__main__":
    unittest.main()

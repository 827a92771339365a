"""Loads keymaze's exports with NumPy, pandas, jsonschema, Tiled and a C# compiler."""

import json
import os
import re
import unittest
from pathlib import Path

import jsonschema
import numpy
import pandas
from PIL import Image
from programs import convert, run

HERE = Path(__file__).parent
SCHEMA = json.loads((HERE / "../../docs/levels.schema.json").read_text())
LDTK_SCHEMA = Path(os.environ.get("KEYMAZE_CORPUS", "")) / "ldtk/JSON_SCHEMA.json"
CODES = ".#^ESDKrgbypRGBYP"
GRIDS = [
    ["S.#^E", "K..rD", "gbyp.", "RGBYP"],
    ["S2345", "6789.", "##.K.", "...#D"],
    ["S#..D", "##...", ".....", "....."],
]
FIELDS = [
    'name: "Café" <1>: & more\nzone: ice\nact: 2\n',
    "index: 70\nclosed-door: passable\ncosts: 3,2=300 4,1=12\n",
    "",
]
LEVELS = "\n".join(fields + "\n".join(rows) + "\n" for fields, rows in zip(FIELDS, GRIDS))
PIECES = "~<>avfL{}AVM"
MECHANICS_GRID = ["S~<>avD", "fL{}AVM", "#K.r3rD"]
MECHANICS = "mechanics: all\nkeys-needed: 1\nchaser-speed: 1\n" + "\n".join(MECHANICS_GRID) + "\n"
NEEDS_A_WAIT = "mechanics: patrols\nS.....D\n###.###\n###A###\n"


def code(symbol):
    return 0 if symbol.isdigit() else (CODES + PIECES).index(symbol)


def pictures_in(path):
    image = numpy.array(Image.open(path).convert("RGBA"))
    return numpy.split(image, image.shape[1] // 32, axis=1)


class OutsideReaders(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        Path("levels.txt").write_text(LEVELS, encoding="utf-8")
        Path("mixed.txt").write_text(f"{LEVELS}\n{MECHANICS}\n{NEEDS_A_WAIT}", encoding="utf-8")

    def test_numpy_loads_the_arrays(self):
        convert("levels.txt", "npy", "-o", "arrays")
        grids, costs, indices = (numpy.load(f"arrays/{n}.npy") for n in ["grids", "costs", "indices"])
        self.assertEqual((grids.dtype, costs.dtype), (numpy.uint8, numpy.uint16))
        self.assertEqual(grids.tolist(), [[[code(s) for s in row] for row in g] for g in GRIDS])
        self.assertEqual(costs[1].tolist(), [[1, 2, 3, 4, 5], [6, 7, 8, 9, 12], [1, 1, 1, 300, 1], [1] * 5])
        self.assertTrue((costs[[0, 2]] == 1).all())
        self.assertEqual(indices.tolist(), [0, 70, 2])

    def test_numpy_loads_the_rules_of_mechanics(self):
        Path("rules.txt").write_text(MECHANICS + "\nS.....D\n.......\n.......\n", encoding="utf-8")
        convert("rules.txt", "npy", "-o", "rules")
        self.assertEqual(numpy.load("rules/grids.npy")[0].tolist(), [[code(s) for s in row] for row in MECHANICS_GRID])
        rules = [numpy.load(f"rules/{n}.npy").tolist() for n in ["exits", "keys_needed", "chaser_speeds"]]
        self.assertEqual(rules, [[True, False], [1, -1], [1, 2]])

    def test_arrays_that_numpy_saved_are_read(self):
        grids = numpy.array([[[code(s) for s in row] for row in g] for g in GRIDS[::2]])
        for kind in ["i1", "u1", "<i2", ">u2", "<i4", ">i4", "<i8", ">u8", "<f4", ">f8"]:
            for order in "CF":
                numpy.save("saved.npy", numpy.array(grids, dtype=kind, order=order))
                levels = json.loads(convert("saved.npy", "json"))["levels"]
                self.assertEqual([level["rows"] for level in levels], GRIDS[::2], kind + order)

    @unittest.skipUnless(LDTK_SCHEMA.exists(), "needs KEYMAZE_CORPUS")
    def test_a_project_meets_the_schema_of_ldtk(self):
        convert("mixed.txt", "ldtk", "-o", "project")
        schema = json.loads(LDTK_SCHEMA.read_text(encoding="utf-8"))
        project = json.loads(Path("project/levels.ldtk").read_text(encoding="utf-8"))
        jsonschema.validate(project, schema)
        del project["levels"][0]["layerInstances"][0]["entityInstances"][0]["px"]
        self.assertRaises(jsonschema.ValidationError, jsonschema.validate, project, schema)

    def test_pandas_loads_a_grid_and_saves_one(self):
        convert("levels.txt", "csv", "-o", "sheets")
        sheet = pandas.read_csv(min(Path("sheets").iterdir()), header=None)
        self.assertEqual(["".join(row) for row in sheet.values], GRIDS[0])
        sheet.replace(".", "").to_csv("saved.csv", sep=";", header=False, index=False, encoding="utf-16")
        self.assertEqual(json.loads(convert("saved.csv", "jsonl"))["rows"], GRIDS[0])

    def test_json_meets_its_schema(self):
        document = json.loads(convert("mixed.txt", "json"))
        jsonschema.validate(document, SCHEMA)
        described = set(SCHEMA["definitions"]["level"]["properties"])
        self.assertLessEqual({key for level in document["levels"] for key in level}, described)
        convert("levels.txt", "jsonl", "-o", "levels.jsonl")
        self.assertEqual(pandas.read_json("levels.jsonl", lines=True)["rows"].tolist()[0], GRIDS[0])
        document["levels"][0]["rows"][0] = "x"
        self.assertRaises(jsonschema.ValidationError, jsonschema.validate, document, SCHEMA)

    def test_tiled_saves_the_same_levels(self):
        convert("mixed.txt", "tiled", "-o", "maps")
        for name, flags in [("saved", []), ("embedded", ["--embed-tilesets"])]:
            Path(name).mkdir()
            for path in Path("maps").glob("*.tmx"):
                run("tiled", "--export-map", "tmx", *flags, path, f"{name}/{path.name}")
                self.assertIn("tiledversion", Path(name, path.name).read_text(encoding="utf-8"))
            self.assertEqual(convert(name, "text"), convert("mixed.txt", "text"))

    def test_tiled_draws_every_tile(self):
        convert("mixed.txt", "tiled", "-o", "drawn")
        tiles = pictures_in("drawn/keymaze.png") + pictures_in("drawn/keymaze-mechanics.png")
        self.assertEqual(len({tile.tobytes() for tile in tiles}), len(CODES) + 8 + len(PIECES))
        pictures = dict(zip(CODES + "23456789" + PIECES, tiles))
        for path, rows in zip(sorted(Path("drawn").glob("*.tmx")), [*GRIDS, MECHANICS_GRID]):
            # tmxrasterizer exits with 0 even when the tileset is missing, so compare pixels.
            run("tmxrasterizer", "--no-smoothing", path, "map.png")
            expected = numpy.vstack([numpy.hstack([pictures[s] for s in row]) for row in rows])
            numpy.testing.assert_array_equal(numpy.array(Image.open("map.png").convert("RGBA")), expected)

    def test_a_flipped_arrow_is_read_as_tiled_draws_it(self):
        Path("arrows.txt").write_text("mechanics: arrows\nS>D\n", encoding="utf-8")
        convert("arrows.txt", "tiled", "-o", "flipped")
        plain = Path("flipped/001-level.tmx").read_text(encoding="utf-8")
        pictures = dict(zip(PIECES, pictures_in("flipped/keymaze-mechanics.png")))
        for flips in range(8):
            Path("flipped/turned.tmx").write_text(plain.replace(",28,", f",{28 + (flips << 29)},"), encoding="utf-8")
            run("tmxrasterizer", "--no-smoothing", "flipped/turned.tmx", "map.png")
            symbol = json.loads(convert("flipped/turned.tmx", "jsonl"))["rows"][0][1]
            numpy.testing.assert_array_equal(pictures_in("map.png")[1][1:-1, 1:-1], pictures[symbol][1:-1, 1:-1])

    def test_the_scripts_compile_once_for_two_packs_and_match_the_assets(self):
        Path("chapters.txt").write_text("chapter: Dawn\nS.D\n", encoding="utf-8")
        for name, source in [("one", "levels.txt"), ("two", "mixed.txt"), ("three", "chapters.txt")]:
            convert(source, "unity", "-o", "Assets", "--name", name)
        # The scripts that play need more of Unity than the stand-in has, and `.ci/c.sh` runs those.
        players = {"KeymazeNative", "KeymazeEngine", "KeymazeAssets", "KeymazePlayer"}
        scripts = [path for path in Path("Assets").rglob("*.cs") if path.stem not in players]
        scripts += HERE.glob("*.cs")
        run("mcs", "-warnaserror", "-out:fields.exe", *scripts)
        declared = dict(line.split(" ", 1) for line in run("mono", "fields.exe").splitlines())
        assets = {"KeymazeLevel": "one/one-001", "KeymazePack": "one/one", "KeymazeMechanicsLevel": "two/two-004"}
        self.assertEqual(declared["trickiness"], "True")
        for name, asset in {**assets, "KeymazeCampaign": "three/three"}.items():
            text = Path(f"Assets/Keymaze/Packs/{asset}.asset").read_text()
            written = re.findall(r"^  (?!m_)(\w+):", text, re.MULTILINE)
            self.assertEqual(written, declared[name].split())
        guids = [meta.read_text().splitlines()[1] for meta in Path("Assets").rglob("*.meta")]
        described = [path for path in Path("Assets").rglob("*") if path.suffix != ".meta"]
        self.assertEqual(len(set(guids)), len(described))


if __name__ == "__main__":
    unittest.main()

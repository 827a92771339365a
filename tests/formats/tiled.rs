//! Tiled maps as designers make them, and ones that claim too much.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::support::sandbox::Sandbox;
use crate::{read, refused, warning};

/// Its tiles, from gid 1: floor, wall, start, door, blue key, floor of cost 4, and a plain one.
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="7" columns="7">
<image source="set.png" width="112" height="16"/>
<tile id="0" type="Floor"/>
<tile id="1"><properties><property name="walkable" type="bool" value="false"/></properties></tile>
<tile id="2" class="Player"/>
<tile id="3"><properties><property name="type" value="exit"/></properties></tile>
<tile id="4" type="key"><properties><property name="color" value="blue"/></properties></tile>
<tile id="5"><properties><property name="cost" type="int" value="4"/></properties></tile>
</tileset>"#;

fn map(layers: &str) -> String {
    let head = r#"<map version="1.9" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" infinite="0">"#;
    format!("{head}\n{TILESET}\n{layers}</map>")
}

fn layer(name: &str, gids: &str) -> String {
    format!(
        r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{gids}</data></layer>"#
    )
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let (mut zlib, mut gzip) = (Vec::new(), Vec::new());
    ZlibEncoder::new(&mut zlib, Compression::fast()).write_all(bytes).unwrap();
    GzEncoder::new(&mut gzip, Compression::fast()).write_all(bytes).unwrap();
    let data = BASE64_STANDARD.encode(match compression {
        "zlib" => zlib,
        "gzip" => gzip,
        "zstd" => compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    });
    let encoding =
        format!(r#"base64" compression="{compression}"#).replace(r#"" compression="none"#, "");
    layer("a", &data).replace("csv", &encoding)
}

#[test]
fn every_encoding_and_flip_reads_alike() {
    let gids = [3, 0xe000_0002, 0x8000_0005_u32, 0, 6, 4];
    assert_eq!(read(&map(&layer("a", &gids.map(|gid| gid.to_string()).join(",")))), "S#b\n.4D\n");
    let elements = gids.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat();
    assert_eq!(read(&map(&layer("a", &elements).replace(r#" encoding="csv""#, ""))), "S#b\n.4D\n");
    for compression in ["none", "zlib", "gzip", "zstd"] {
        let layer = packed(compression, &gids.map(u32::to_le_bytes).concat());
        assert_eq!(read(&map(&layer)), "S#b\n.4D\n", "{compression}");
    }
}

#[test]
fn layers_groups_and_objects_are_flattened() {
    let layers = layer("Ground", "7,7,7,6,7,7") + &layer("Walls", "0,7,0,0,0,0");
    let objects = r#"<group offsetx="16"><objectgroup>
        <object id="1" gid="3" x="-16" y="32" width="16" height="16"/>
        <object id="2" name="Exit" x="20" y="4"><point/></object>
        <object id="3" class="Spikes" x="0" y="16" width="32" height="16"/>
        <object id="4" name="lamp" x="0" y="0"/>
        </objectgroup></group>"#;
    let text = map(&(layers + objects));
    assert_eq!(read(&text), "costs: 0,1=4\n.#D\nS^^\n");
    assert!(warning(&text).contains("ignored object 4 (`lamp`)"));
    refused(&text.replace(r#"x="20""#, r#"x="4""#), " ", "shares 1,0 with a wall");
    refused(&text.replace(r#"x="20""#, r#"x="99""#), " ", "outside the map");
}

#[test]
fn an_infinite_map_is_as_large_as_what_is_painted() {
    let chunks = r#"<chunk x="-2" y="-1" width="2" height="1">0,3</chunk><chunk x="0" y="0" width="2" height="1">2,4</chunk>"#;
    let text = map(&layer("a", chunks)).replace(r#"infinite="0""#, r#"infinite="1""#);
    assert_eq!(read(&text), "S..\n.#D\n");
    refused(&text.replace(r#"x="-2""#, r#"x="-9000""#), " ", "4,096");
    refused(&text.replace(r#"x="-2""#, r#"x="2147483647""#), "11:", "too far");
}

#[test]
fn a_legend_names_tiles_by_id() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tmx", map(&layer("a", "3,7,2,1,1,4")));
    sandbox.refuses("a.tmx", "ID 6 are");
    assert_eq!(sandbox.levels("a.tmx --legend 6=trap,set/1=enemy"), "S^E\n..D\n");
    assert_eq!(sandbox.levels("a.tmx --legend other=floor"), "S.#\n..D\n");
    sandbox
        .write("b.tmx", map("").replace(TILESET, r#"<tileset firstgid="1" source="gone.tsx"/>"#));
    sandbox.refuses("b.tmx", "needs gone.tsx");
}

#[test]
fn claimed_sizes_are_checked_before_they_are_trusted() {
    let good = map(&layer("a", "3,1,1,1,1,4"));
    refused(&map(&layer("a", "3,4")), "11:", "3x2 and holds 2 tiles");
    for compression in ["zlib", "gzip", "zstd"] {
        refused(&map(&packed(compression, &vec![0; 1 << 20])), "11:", "holds more");
    }
    assert_eq!(read(&good.replace(r#"tilecount="7""#, r#"tilecount="2000000000""#)), read(&good));
    refused(&good.replacen(r#"width="3""#, r#"width="2000000000""#, 1), " ", "4,096");
    refused(&map(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), " ", "nested");
    refused(&good.replace("csv", "morse"), "11:", "Tile Layer Format");
    let huge =
        packed("zlib", &vec![0; 4 << 24]).replace(r#""3" height="2""#, r#""4096" height="4096""#);
    refused(&map(&huge.repeat(3)), "11:", "limit of 33,554,432 squares");
    refused(&good.replace("orthogonal", "hexagonal"), " ", "Orthogonal");

    let sandbox = Sandbox::new();
    sandbox.write("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
    sandbox.write("a.tmx", map(r#"<objectgroup><object template="loop.tx"/></objectgroup>"#));
    sandbox.refuses("a.tmx", "a template is used inside");
}

#[test]
fn json_maps_read_as_xml_ones_do() {
    let json = include_str!("samples/map.tmj");
    assert_eq!(read(json), "name: Yard\ncosts: 0,0=4\nS#D\n^^.\n");
    assert_eq!(read(json), read(include_str!("samples/map.tmx")));
    refused(&json.replace("[3, 2, 0,", "[3, 2,"), "5:48", "3x2 and holds 5 tiles");
    refused(&json.replace("[3, 2, 0,", "[3, -2, 0,"), "5:116", "a list of tile IDs");

    // A long first layer hides the keys that tell a map from other JSON.
    let data = format!("[1, {}2]", "0, ".repeat(9_998));
    let sandbox = Sandbox::new();
    sandbox.write("in/map.json", format!(
        r#"{{"height": 100, "layers": [{{"data": {data}, "height": 100, "type": "tilelayer", "width": 100}}],
            "tileheight": 8, "tilesets": [{{"firstgid": 1, "source": "set.json"}}], "tilewidth": 8, "width": 100}}"#
    ));
    let tiles = r#"[{"id": 0, "type": "start"}, {"id": 1, "class": "exit"}]"#;
    sandbox.write(
        "in/set.json",
        format!(r#"{{"tiles": {tiles}, "tilewidth": 8, "type": "tileset"}}"#),
    );
    assert_eq!(sandbox.steps("in"), Some(198));
    sandbox.refuses("in/set.json", "a `tileset`, not a map");

    let chunks = r#"[{"x": -2, "y": 0, "width": 2, "height": 1, "data": [0, 1]},
                     {"x": 0, "y": 1, "width": 1, "height": 1, "data": [2]}]"#;
    sandbox.write("set.tsj", sandbox.read("in/set.json")).write("infinite.tmj", format!(
        r#"{{"infinite": true, "layers": [{{"chunks": {chunks}, "type": "tilelayer"}}], "type": "map",
            "tileheight": 8, "tilesets": [{{"firstgid": 1, "source": "set.tsj"}}], "tilewidth": 8}}"#
    ));
    assert_eq!(sandbox.levels("infinite.tmj"), "S.\n.D\n");
}

/// A map with a start, a door and one `object` in the middle of its top row.
fn with_object(attributes: &str, properties: &str) -> String {
    let object =
        format!(r#"<object id="1" x="20" y="12" {attributes}>{}</object>"#, list(properties));
    map(&format!("{}<objectgroup>{object}</objectgroup>", layer("a", "3,0,4,0,0,0")))
}

/// A list of one property with these attributes, or of none.
fn list(attributes: &str) -> String {
    if attributes.is_empty() {
        return String::new();
    }
    format!("<properties><property {attributes}/></properties>")
}

#[test]
fn an_object_overrides_its_tile() {
    let steps = |name| Sandbox::with_case(name).steps("case.tmx");
    assert_eq!(steps("tiled/object-overrides-colour.tmx"), None);
    assert_eq!(steps("tiled/object-clears-solid.tmx"), Some(4));
    assert_eq!(steps("tiled/colour-typed-gate.tmx"), None);
}

#[test]
fn properties_come_from_the_class_the_tile_the_template_and_the_object_in_turn() {
    let colour = |name: &str| format!(r#"name="colour" value="{name}""#);
    for (tile, template, object, symbol) in [
        ("", "", "", 'R'),
        (&*colour("green"), "", "", 'G'),
        (&colour("green"), &*colour("blue"), "", 'B'),
        (&colour("green"), &colour("blue"), &*colour("yellow"), 'Y'),
        ("", "", r#"name="colour" type="int" propertytype="Hue" value="1""#, 'P'),
        ("", "", r#"name="colour" propertytype="Hue" value="Purple""#, 'P'),
        ("", "", r##"name="colour" type="color" value="#ff2050e0""##, 'B'),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "game.tiled-project",
            r#"{"folders": ["maps"], "propertyTypes": [
            {"type": "class", "name": "Gate", "members": [
                {"name": "colour", "type": "int", "propertyType": "Hue", "value": 0}]},
            {"type": "enum", "name": "Hue", "values": ["Red", "Purple"]}]}"#,
        );
        sandbox.write(
            "parts/set.tsx",
            format!(
                r#"<tileset name="set"><tile id="0" type="Gate">{}</tile></tileset>"#,
                list(tile)
            ),
        );
        sandbox.write("parts/gate.tx", format!(
            r#"<template><tileset firstgid="9" source="set.tsx"/><object gid="9">{}</object></template>"#,
            list(template)
        ));
        sandbox.write("maps/a.tmx", with_object(r#"template="../parts/gate.tx""#, object));
        assert_eq!(sandbox.levels("maps/a.tmx"), format!("S{symbol}D\n...\n"), "{object}");
    }
}

#[test]
fn a_colour_or_an_enum_is_understood_or_refused() {
    let key = |property| with_object(r#"name="Key 2""#, property);
    assert_eq!(read(&key(r##"name="color" type="color" value="#ffe0d020""##)), "SyD\n...\n");
    assert_eq!(read(&key(r#"name="color" type="color" value="""#)), "SKD\n...\n");
    refused(&key(r##"name="color" type="color" value="#ffff8000""##), " ", "not red, green");
    refused(&key(r#"name="color" propertytype="Hue" value="Teal""#), " ", "not red, green");
    refused(&key(r#"name="color" type="int" propertytype="Hue" value="2""#), " ", "enum value `2`");
    refused(&key(r#"name="kind" type="int" propertytype="Kind" value="2""#), " ", "enum value `2`");
    refused(&with_object(r#"type="gate""#, ""), " ", "a gate needs a colour");
    assert_eq!(
        read(&with_object("", r#"name="kind" propertytype="K" value="Solid,Trap""#)),
        "S^D\n...\n"
    );
    assert!(
        warning(&key(r#"name="under" propertytype="Ground" value="Lava""#)).contains("`under`")
    );
}

const OPEN: &str =
    r#"<properties><property name="collides" type="bool" value="false"/></properties>"#;

/// With the plain tile, of gid 7, described by `tile`.
fn with_last_tile(tile: &str, layers: &str) -> String {
    map(layers).replace("</tileset>", &format!("{tile}</tileset>"))
}

#[test]
fn a_tile_that_does_not_collide_is_no_wall() {
    for class in ["", r#" type="wall""#] {
        let tile = format!(r#"<tile id="6"{class}>{OPEN}</tile>"#);
        for name in ["a", "Walls", "Collision"] {
            assert_eq!(read(&with_last_tile(&tile, &layer(name, "3,7,2,7,7,4"))), "S.#\n..D\n");
        }
        // Nor does it open the wall that it decorates.
        let layers = layer("a", "3,2,2,1,1,4") + &layer("b", "0,7,0,7,0,0");
        assert_eq!(read(&with_last_tile(&tile, &layers)), "S##\n..D\n");

        let sandbox = Sandbox::new();
        sandbox.write("a.tmx", with_last_tile(&tile, &layer("a", "3,7,0,7,7,4")));
        assert_eq!(sandbox.levels("a.tmx --legend empty=wall,other=wall"), "S.#\n..D\n");
        assert_eq!(sandbox.levels("a.tmx --legend 6=wall"), "S#.\n##D\n");
    }
}

#[test]
fn no_offered_legend_names_a_tile_that_does_not_collide() {
    let sandbox = Sandbox::new();
    let tile = format!(r#"<tile id="6">{OPEN}</tile>"#);
    sandbox.write("a.tmx", with_last_tile(&tile, &layer("a", "3,7,8,7,7,4")));
    let said = sandbox.run("convert a.tmx --to text").exits(2).says("ID 7 are").stderr;
    assert!(!said.contains("6="), "{said}");
}

#[test]
fn no_meaning_is_offered_for_an_unknown_tile() {
    let sandbox = Sandbox::new();
    for gids in ["3,7,2,7,7,4", "3,7,7,7,7,4"] {
        sandbox.write("a.tmx", map(&layer("a", gids)));
        sandbox.run("convert a.tmx --to text").exits(2).says("ID 6 are").says("--legend '6=?'");
    }
}

#[test]
fn a_tile_object_is_where_its_offset_draws_it() {
    let with_object = |object: &str, ground_offset: &str| {
        let things = r#"<tileset firstgid="9" name="things" tilewidth="16" tileheight="16">
            <tileoffset x="16" y="0"/><tile id="0" type="key"/></tileset>"#;
        let objects = format!(r#"{things}<objectgroup><object gid="9" {object}/></objectgroup>"#);
        read(&with_last_tile(ground_offset, &(layer("a", "3,1,1,1,1,4") + &objects)))
    };
    let unscaled = r#"x="0" y="32" width="16" height="16""#;
    assert_eq!(with_object(unscaled, ""), "S..\n.KD\n");
    assert_eq!(with_object(r#"x="0" y="32" width="8" height="8""#, ""), "S..\nK.D\n");
    assert_eq!(
        with_object(r#"x="16" y="0" width="16" height="16" rotation="90""#, ""),
        "S..\n.KD\n"
    );
    assert_eq!(with_object(unscaled, r#"<tileoffset x="16" y="0"/>"#), "S..\nK.D\n");

    // A point that is snapped to the grid has nothing to do with how the ground is drawn.
    let key = r#"<objectgroup><object type="key" x="16" y="16"><point/></object></objectgroup>"#;
    let map = with_last_tile(r#"<tileoffset x="2" y="2"/>"#, &(layer("a", "3,1,1,1,1,4") + key));
    assert_eq!(read(&map), "S..\n.KD\n");
}

#[test]
fn a_hidden_object_counts_with_a_warning() {
    let key = r#"<objectgroup><object id="5" type="key" x="20" y="4" visible="0"/></objectgroup>"#;
    let text = map(&(layer("a", "3,1,1,1,1,4") + key));
    assert_eq!(read(&text), "SK.\n..D\n");
    assert!(warning(&text).contains("hidden objects are read too: object 5 (`key`)"));
}

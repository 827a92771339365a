//! Saving into a Tiled map that keymaze did not make.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use keymaze::edit::SaveOptions;
use keymaze::{Draft, Level, Pos, Tile};
use proptest::prelude::*;
use proptest::sample::select;
use roxmltree::{Document, Node};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::strokes::{Stroke, strokes, symbol, with_legend};
use crate::support::levels::for_all;
use crate::support::sandbox::Sandbox;

const TILESET: &str = r#"<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16">
  <tile id="0" type="floor"/><tile id="1" type="floor"/><tile id="2" type="wall"/><tile id="3" type="wall"/>
  <tile id="4" type="trap"><objectgroup><object id="1" x="2" y="2"/></objectgroup></tile>
  <tile id="5" type="floor"><properties><property name="cost" value="4"/></properties></tile>
 </tileset>"#;

fn data(format: &str, gids: &[u32]) -> String {
    let (bytes, mut packed) =
        (Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes())), Vec::new());
    match format {
        "csv" => return Vec::from_iter(gids.iter().map(u32::to_string)).join(", "),
        "xml" => {
            return gids
                .iter()
                .map(|gid| format!("<tile gid=\"{gid}\"/>").replace(" gid=\"0\"", ""))
                .collect();
        }
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, Compression::best())
            .write_all(&bytes)
            .unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, Compression::best())
            .write_all(&bytes)
            .unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Uncompressed),
        _ => packed = bytes,
    }
    format!("\n   {}\n  ", BASE64_STANDARD.encode(packed))
}

/// The level with ground, walls and decoration on three layers, each tile flipped by its `noise`.
fn map(draft: &Draft, noise: &[u32], format: &str, is_infinite: bool) -> String {
    let (size, corner) = (draft.size(), if is_infinite { -2 } else { 0 });
    let sides = format!(r#"width="{}" height="{}""#, size.width(), size.height());
    let layer = |name: &str, gid: &dyn Fn(char, u32) -> u32| {
        let gids = size.positions().zip(noise).map(|(pos, noise)| {
            match gid(symbol(draft, pos), noise % 2) {
                0 => 0,
                gid => gid | noise & 0xe000_0000,
            }
        });
        let mut inner = data(format, &Vec::from_iter(gids));
        if is_infinite {
            inner = format!(r#"<chunk x="{corner}" y="{corner}" {sides}>{inner}</chunk>"#);
        }
        let encoding = match format {
            "xml" => String::new(),
            "csv" | "base64" => format!(r#" encoding="{format}""#),
            _ => format!(r#" encoding="base64" compression="{format}""#),
        };
        format!(
            "\n <layer name=\"{name}\" {sides} opacity=\"0.50\"><data{encoding}>{inner}</data></layer>"
        )
    };
    let object = |(id, pos): (usize, Pos)| {
        let class = ["start", "door", "key", "enemy"].get("SDKE".find(symbol(draft, pos))?)?;
        let [x, y] = [pos.x, pos.y].map(|at| f64::from(i32::from(at) + corner) * 16.0 + 5.25);
        Some(format!(
            "\n  <object id=\"{id}\" name=\"no. {id}\" class=\"{class}\" x=\"{x}\" y=\"{y}\"><point/></object>"
        ))
    };
    format!(
        "<map orientation=\"orthogonal\" {sides} tilewidth=\"16\" tileheight=\"16\" infinite=\"{}\" nextobjectid=\"100\">
 <properties><property name=\"difficulty\" type=\"int\" value=\"3\"/><property name=\"music\" value=\"a.ogg\"/></properties>
 <!-- mine --> {TILESET}{}\n <group name=\"Above\">{}{}</group>\n <objectgroup name=\"Things\">{}
  <object id=\"99\" class=\"lamp\" x=\"3\" y=\"3\"/>\n </objectgroup>\n</map>\n",
        u8::from(is_infinite),
        layer("Base", &|symbol, odd| if symbol == '4' { 6 } else { 1 + odd }),
        layer("Rock", &|symbol, odd| [3 + odd, 5].get("#^".find(symbol).unwrap_or(2)).copied().unwrap_or(0)),
        layer("Moss", &|_, odd| odd * 9),
        String::from_iter((1..).zip(size.positions()).filter_map(object)),
    )
}

/// Each tile that is painted, by its layer and its place.
fn tiles(map: &str) -> BTreeMap<(String, i32, i32), u32> {
    let (document, mut tiles) = (Document::parse(map).unwrap(), BTreeMap::new());
    for data in document.descendants().filter(|node| node.has_tag_name("data")) {
        let (layer, chunks) = (
            data.parent().unwrap(),
            Vec::from_iter(data.children().filter(|node| node.has_tag_name("chunk"))),
        );
        for holder in if chunks.is_empty() { vec![data] } else { chunks } {
            let number = |name| {
                holder
                    .attribute(name)
                    .or(layer.attribute(name))
                    .map_or(0, |n| n.parse::<i32>().unwrap())
            };
            for (place, gid) in (0..).zip(gids(data, holder)).filter(|&(_, gid)| gid != 0) {
                let (x, y) =
                    (number("x") + place % number("width"), number("y") + place / number("width"));
                tiles.insert((layer.attribute("name").unwrap().to_owned(), x, y), gid);
            }
        }
    }
    tiles
}

fn gids(data: Node, holder: Node) -> Vec<u32> {
    let text = holder.text().unwrap_or_default().trim();
    let packed = match data.attribute("encoding") {
        Some("csv") => return text.split(',').map(|gid| gid.trim().parse().unwrap()).collect(),
        Some(_) => BASE64_STANDARD.decode(text).unwrap(),
        None => {
            let tiles = holder.children().filter(Node::is_element);
            return tiles
                .map(|tile| tile.attribute("gid").map_or(0, |gid| gid.parse().unwrap()))
                .collect();
        }
    };
    let mut unpacker: Box<dyn Read> = match data.attribute("compression") {
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
        Some(_) => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).unwrap()),
        None => Box::new(&packed[..]),
    };
    let mut bytes = Vec::new();
    unpacker.read_to_end(&mut bytes).unwrap();
    bytes.chunks(4).map(|gid| u32::from_le_bytes(gid.try_into().unwrap())).collect()
}

/// The text without the tiles, and without the objects that lie on the square at `x`, `y`.
fn the_rest(map: &str, (x, y): (i32, i32)) -> String {
    let (document, mut rest) = (Document::parse(map).unwrap(), map.to_owned());
    let square = |node: &Node, axis| {
        (node.attribute(axis).unwrap().parse::<f64>().unwrap() / 16.0).floor() as i32
    };
    let is_there = |node: &Node| {
        node.has_tag_name("object") && (square(node, "x"), square(node, "y")) == (x, y)
    };
    for node in
        document.descendants().rev().filter(|node| node.has_tag_name("data") || is_there(node))
    {
        rest.replace_range(node.range(), "");
    }
    rest.replace("nextobjectid=\"101\"", "nextobjectid=\"100\"").split_whitespace().collect()
}

fn saved(map: &str, new: &Draft, options: &SaveOptions) -> String {
    let sandbox = Sandbox::new();
    String::from_utf8(sandbox.write("a.tmx", map).redraws("a.tmx", 0, new, options)).unwrap()
}

fn draft(rows: &str) -> Draft {
    rows.parse::<Level>().unwrap().to_draft()
}

#[test]
fn one_stroke_changes_only_its_square() {
    let formats = select(&["csv", "xml", "base64", "zlib", "gzip", "zstd"][..]);
    let cases =
        (strokes("....###^4EKR"), prop::collection::vec(any::<u32>(), 49), formats, any::<bool>());
    for_all(150, cases, |(Stroke { mut old, pos, new }, noise, format, is_infinite)| {
        // The map has no gate, so the stroke may bring something that it has no model for.
        let (mut new, size) = (new, old.size());
        for at in Vec::from_iter(size.positions().filter(|&at| old.tile(at) == Tile::RedGate)) {
            old.set(at, Tile::Floor).unwrap();
            new.set(at, if at == pos { new.tile(at) } else { Tile::Floor }).unwrap();
        }
        let (before, options) =
            (map(&old, &noise, format, is_infinite), with_legend("other=floor"));
        assert_eq!(saved(&before, &old, &options), before);
        let after = saved(&before, &new, &options);

        let corner = if is_infinite { -2 } else { 0 };
        let square = (i32::from(pos.x) + corner, i32::from(pos.y) + corner);
        let elsewhere = |map: &str| {
            let mut tiles = tiles(map);
            assert!(tiles.contains_key(&("Base".into(), square.0, square.1)), "a hole in {map}");
            tiles.retain(|(layer, x, y), _| (*x, *y) != square || layer == "Moss");
            (tiles, the_rest(map, square))
        };
        assert_eq!(elsewhere(&after), elsewhere(&before));
    });
}

#[test]
fn a_stroke_is_painted_as_the_designer_paints() {
    let before = map(&draft("S#.\n.#K\n..D"), &[0x8000_0001; 9], "csv", false);
    let after = saved(&before, &draft(".#S\n##K\nK.D"), &with_legend("other=floor"));
    let mut expected = tiles(&before);
    expected.insert(("Rock".into(), 0, 1), 0x8000_0004);
    assert_eq!(tiles(&after), expected);
    assert!(
        after.contains(r#"<object id="1" name="no. 1" class="start" x="37.25" y="5.25">"#),
        "{after}"
    );
    assert!(
        after.contains(r#"<object id="100" class="key" x="5.25" y="37.25"><point/></object>"#),
        "{after}"
    );
    assert!(after.contains("nextobjectid=\"101\""));
}

#[test]
fn a_map_that_grows_on_the_left_takes_all_that_is_on_it_along() {
    let before = map(&draft("S#\n.D"), &[1, 0x4000_0000, 0, 1], "zlib", false);
    let after = saved(&before, &draft("#S#\n..D"), &with_legend("other=floor"));
    let (mut moved, mut added) = (tiles(&after), tiles(&after));
    moved.retain(|(_, x, _), _| *x > 0);
    assert_eq!(
        moved,
        tiles(&before).into_iter().map(|((layer, x, y), gid)| ((layer, x + 1, y), gid)).collect()
    );
    added.retain(|(layer, x, _), _| *x == 0 && layer == "Base");
    assert_eq!(added.len(), 2);
    assert!(after.contains(r#"class="lamp" x="19" y="3""#), "{after}");
}

#[test]
fn an_infinite_layer_gets_a_chunk_where_it_has_none() {
    let sandbox = Sandbox::with_sample("infinite.tmx");
    let before = tiles(&sandbox.read("infinite.tmx"));
    sandbox.redraws("infinite.tmx", 0, &draft(".S\nD."), &SaveOptions::default());
    let after = sandbox.read("infinite.tmx");
    assert!(!after.contains("<object") && tiles(&after).len() == before.len(), "{after}");
}

#[test]
fn a_new_name_or_door_rule_changes_only_its_property() {
    let (sandbox, options) = (Sandbox::new(), with_legend("other=floor"));
    let before = map(&draft("SD"), &[0; 2], "csv", false);
    let mut level = sandbox.write("a.tmx", &before).opens("a.tmx", 0, &options);
    level.labels.name = Some(keymaze::Label::new("<A>"));
    super::try_save(&sandbox.path("a.tmx"), 0, &level.build().unwrap(), &options).unwrap();
    let name = "\n <property name=\"name\" type=\"string\" value=\"&lt;A&gt;\"/>";
    assert_eq!(
        sandbox.read("a.tmx"),
        before.replacen("</properties>", &format!("{name}</properties>"), 1)
    );
}

#[test]
fn what_cannot_be_kept_whole_is_refused_or_asked_about() {
    let sandbox = Sandbox::with_sample("map.tmx");
    sandbox.cannot_save("map.tmx", "S#.\n.^D", "covers 0,1 and other squares too");
    let with_key = |key: &str, more: &str| {
        let objects = [("start", 0), ("door", 32)]
            .map(|(class, x)| format!(r#"<object type="{class}" x="{x}" y="0"/>"#));
        let key = format!(r#"<object id="5" type="key" x="16" y="0">{key}</object>"#);
        format!(
            r#"<map width="3" height="1" tilewidth="16" tileheight="16">{more}<objectgroup>{}{key}</objectgroup></map>"#,
            objects.concat()
        )
    };
    let link = r#"<properties><property name="opener" type="object" value="5"/></properties>"#;
    sandbox.write("a.tmx", with_key("", link)).cannot_save(
        "a.tmx",
        "opener: 5\nS.D",
        "links to object 5",
    );
    let jingle = r#"<properties><property name="jingle" value="a.ogg"/></properties>"#;
    sandbox.write("a.tmx", with_key(jingle, "")).saves_losing(
        "a.tmx",
        0,
        "S.D",
        "properties of your own",
    );
    sandbox.write("a.tmx", with_key(jingle, ""));
    assert_eq!(
        String::from_utf8(sandbox.saves("a.tmx", 0, "SKDK")).unwrap().matches("jingle").count(),
        1
    );
}

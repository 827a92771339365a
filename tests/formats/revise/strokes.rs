//! In every format, a save without an edit changes nothing, and one stroke changes only its square.
//! Each file here is written by the test, in some way of its own that keymaze would not choose.

use std::fs;

use keymaze::edit::SaveOptions;
use keymaze::format::Export;
use keymaze::{Cost, Draft, Level, Pos, Tile};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::accepting;
use crate::support::levels::{for_all, levels};
use crate::support::sandbox::Sandbox;

/// A level, a square of it, and the level with something else there.
#[derive(Debug, Clone)]
pub struct Stroke {
    pub old: Draft,
    pub pos: Pos,
    pub new: Draft,
}

/// Strokes of these `brushes` on levels that hold only such squares, a start and a door.
pub fn strokes(brushes: &'static str) -> impl Strategy<Value = Stroke> {
    let squares = prop::collection::vec(select(Vec::from_iter(brushes.chars())), 50);
    let places = any::<[Index; 3]>();
    (3..=7_usize, 3..=7_usize, squares, places).prop_filter_map(
        "it must change",
        |(w, h, mut squares, places)| {
            let brush = squares[49];
            let mut free = Vec::from_iter(0..w * h);
            let [start, door, at] = places.map(|place| free.swap_remove(place.index(free.len())));
            (squares[start], squares[door]) = ('S', 'D');
            let level = |squares: &[char]| {
                let rows = Vec::from_iter(squares[..w * h].chunks(w).map(String::from_iter));
                rows.join("\n").parse::<Level>().unwrap().to_draft()
            };
            let old = level(&squares);
            (std::mem::replace(&mut squares[at], brush) != brush).then(|| Stroke {
                pos: Pos::new((at % w) as u16, (at / w) as u16),
                old,
                new: level(&squares),
            })
        },
    )
}

pub fn symbol(draft: &Draft, pos: Pos) -> char {
    match (draft.tile(pos), draft.cost(pos).get()) {
        (Tile::Floor, cost @ 2..=9) => char::from(b'0' + cost as u8),
        (tile, _) => tile.symbol(),
    }
}

pub fn with_legend(legend: &str) -> SaveOptions {
    let mut options = SaveOptions::default();
    if !legend.is_empty() {
        options.reading.legend = legend.parse().unwrap();
    }
    options
}

/// Gives the text of the square at a position.
type Cell<'a> = &'a dyn Fn(Pos) -> String;

fn grid(draft: &Draft, cell: Cell, between: &str, row: impl Fn(u16, String) -> String) -> String {
    let cells = |y| Vec::from_iter((0..draft.size().width()).map(|x| cell(Pos::new(x, y))));
    (0..draft.size().height()).map(|y| row(y, cells(y).join(between))).collect()
}

/// A file whose every character is one byte, so that it can be an array too.
struct Typed<'a> {
    name: &'a str,
    legend: &'a str,
    /// The level's place in the file.
    place: usize,
    spell: &'a dyn Fn(&Draft, Pos) -> String,
    file: &'a dyn Fn(&Draft, Cell) -> String,
}

impl Typed<'_> {
    fn check(&self, Stroke { old, pos, new }: &Stroke) {
        const MARK: &str = "\u{2603}";
        let bytes = |text: &str| Vec::from_iter(text.chars().map(|c| c as u8));
        let marked =
            (self.file)(old, &|at| if at == *pos { MARK.into() } else { (self.spell)(old, at) });
        let (head, tail) = marked.split_once(MARK).unwrap();
        let before = bytes(&[head, &(self.spell)(old, *pos), tail].concat());
        let (sandbox, options) = (Sandbox::new(), with_legend(self.legend));
        sandbox.write(self.name, &before);
        assert_eq!(sandbox.redraws(self.name, self.place, old, &options), before);
        let after = sandbox.redraws(self.name, self.place, new, &options);
        let square = after
            .strip_prefix(&bytes(head)[..])
            .and_then(|rest| rest.strip_suffix(&bytes(tail)[..]));
        assert!(square.is_some(), "{marked}\n{}", String::from_utf8_lossy(&after));
    }

    fn check_all(&self, brushes: &'static str) {
        for_all(30, strokes(brushes), |stroke| self.check(&stroke));
    }
}

const ANY: &str = "....###^EKRB27";

fn letter(draft: &Draft, pos: Pos) -> String {
    symbol(draft, pos).into()
}

#[test]
fn level_text() {
    for (between, legend) in [("", ""), (" ", ""), ("", "X=wall,%=wall,o=floor")] {
        let spell = |draft: &Draft, pos: Pos| match symbol(draft, pos) {
            '#' if !legend.is_empty() => ["X", "%"][usize::from(pos.x % 2)].into(),
            '.' if !legend.is_empty() => "o".into(),
            symbol => symbol.into(),
        };
        let file = |draft: &Draft, cell: Cell| {
            let row = |y, row| {
                format!("  {row} \r\n{}", if y == 1 { "; a note among the rows\r\n" } else { "" })
            };
            let header = "# The Hall\r\nClosed Door:  blocks\r\ndifficulty: hard\r\nindex: 007\r\n";
            format!("SD\r\n\r\n{header}{}\r\nSKD", grid(draft, cell, between, row))
        };
        Typed { name: "a.txt", legend, place: 1, spell: &spell, file: &file }.check_all(ANY);
    }
}

#[test]
fn thin_walls() {
    let ways = (strokes("..#K^"), select(&[('+', 3), ('+', 2), ('o', 3)][..]));
    for_all(40, ways, |(stroke, (post, width))| {
        // Each square of the stroke's level becomes a cell, and some of the walls between them stand.
        let on_posts = |draft: &Draft| {
            let size = draft.size();
            let square = |x: u16, y: u16| match (x % 2, y % 2) {
                (1, 1) => symbol(draft, Pos::new(x / 2, y / 2)).to_string().replace('#', "."),
                (0, 1)
                    if x > 0
                        && x < 2 * size.width()
                        && draft.tile(Pos::new(x / 2 - 1, y / 2)) != Tile::Wall =>
                {
                    ".".into()
                }
                _ => "#".into(),
            };
            let row = |y| String::from_iter((0..=2 * size.width()).map(|x| square(x, y))) + "\n";
            String::from_iter((0..=2 * size.height()).map(row)).parse::<Level>().unwrap().to_draft()
        };
        let (old, mut new) = (on_posts(&stroke.old), on_posts(&stroke.old));
        let wanted = on_posts(&stroke.new);
        let last = old.size().positions().filter(|&pos| old.tile(pos) != wanted.tile(pos)).last();
        let pos = last.unwrap_or(Pos::new(1, 2));
        new.set(pos, last.map_or(Tile::Floor, |pos| wanted.tile(pos))).unwrap();
        let spell = |draft: &Draft, pos: Pos| match (symbol(draft, pos), pos.x % 2, pos.y % 2) {
            (_, 0, 0) => post.into(),
            ('#', 0, _) => "|".into(),
            ('#', ..) => "-".repeat(width),
            (_, 0, _) => " ".into(),
            (symbol, ..) => format!("{symbol:>width$}").replace('.', " "),
        };
        let file = |draft: &Draft, cell: Cell| {
            format!("; mine\n{}", grid(draft, cell, "", |_, row| row + "\n"))
        };
        Typed { name: "a.txt", legend: "", place: 0, spell: &spell, file: &file }.check(&Stroke {
            old,
            pos,
            new,
        });
    });
}

#[test]
fn a_sheet() {
    let spell = |draft: &Draft, pos: Pos| match symbol(draft, pos) {
        '#' => ["wall", "\"#\""][usize::from(pos.x % 2)].into(),
        '7' => "7.0".into(),
        symbol => format!(" {symbol}"),
    };
    let file = |draft: &Draft, cell: Cell| {
        let blank = ";".repeat(usize::from(draft.size().width()) + 1);
        format!(
            "The Crypt{blank}\n{blank}\n{}",
            grid(draft, cell, ";", |_, row| format!(";{row};\n"))
        )
    };
    // Only a drawing with some floor in it shows that its empty cells are a margin.
    let has_floor = |draft: &Draft| draft.size().positions().any(|pos| symbol(draft, pos) == '.');
    let cases =
        strokes(ANY).prop_filter("a margin", move |it| has_floor(&it.old) && has_floor(&it.new));
    for_all(30, cases, |stroke| {
        Typed { name: "a.csv", legend: "", place: 0, spell: &spell, file: &file }.check(&stroke)
    });
}

#[test]
fn json_and_json_lines() {
    let level = |rows: String| {
        format!(
            r#"{{"id": 7, "difficulty": 3, "music": "a.ogg", "Rows": [ {} ], "x": [1.50]}}"#,
            rows.trim_end_matches(" , ")
        )
    };
    let strings =
        |draft: &Draft, cell: Cell| level(grid(draft, cell, "", |_, row| format!("\"{row}\" , ")));
    let cells =
        |draft: &Draft, cell: Cell| level(grid(draft, cell, ", ", |_, row| format!("[{row}] , ")));
    let document = |draft: &Draft, cell: Cell| {
        format!("{{\"levels\": [[\"SD\"],\n\t{}]}}", strings(draft, cell))
    };
    let lines =
        |draft: &Draft, cell: Cell| format!("{{\"rows\":[\"SD\"]}}\n{}\n", cells(draft, cell));
    let number = |draft: &Draft, pos| match symbol(draft, pos) {
        '.' => "0".into(),
        '#' => "1".into(),
        symbol => format!("\"{symbol}\""),
    };
    Typed { name: "a.json", legend: "", place: 1, spell: &letter, file: &document }.check_all(ANY);
    Typed { name: "a.jsonl", legend: "0=floor,1=wall", place: 1, spell: &number, file: &lines }
        .check_all(ANY);
}

#[test]
fn an_array_of_any_type_and_order() {
    type Encode = fn(u8) -> Vec<u8>;
    let types: [(&str, Encode); 3] = [
        ("|u1", |code| vec![code]),
        (">i4", |code| i32::from(code).to_be_bytes().into()),
        ("<f8", |code| f64::from(code).to_le_bytes().into()),
    ];
    for ((descr, encode), is_fortran) in types.into_iter().zip([false, true, false]) {
        let spell = |draft: &Draft, pos| {
            let code = [0, 40, 2, 3, 4, 5, 6][".#^ESDK".find(symbol(draft, pos)).unwrap()];
            encode(code).into_iter().map(char::from).collect()
        };
        let file = |draft: &Draft, cell: Cell| {
            let (size, order) = (draft.size(), if is_fortran { "True" } else { "False" });
            let shape = format!("({}, {})", size.height(), size.width());
            let header =
                format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}}}");
            let mut squares = Vec::from_iter(size.positions());
            squares.sort_by_key(|pos| if is_fortran { pos.x } else { 0 });
            format!(
                "\u{93}NUMPY\x01\0\x76\0{header:117}\n{}",
                String::from_iter(squares.into_iter().map(cell))
            )
        };
        Typed { name: "a.npy", legend: "40=wall", place: 0, spell: &spell, file: &file }
            .check_all("..##^EK");
    }
}

#[test]
fn an_asset_of_the_users_own_class() {
    let spell = |draft: &Draft, pos| {
        let is = |tile| u8::from(draft.tile(pos) == tile);
        format!(
            "{{walkable: {}, trap: {}, cost: {}, decor: {}}}",
            1 - is(Tile::Wall),
            is(Tile::Trap),
            draft.cost(pos),
            pos.x + pos.y
        )
    };
    let file = |draft: &Draft, cell: Cell| {
        let size = draft.size();
        let up = |pos: Pos| Pos::new(pos.x, size.height() - 1 - pos.y);
        let place = |tile| size.positions().find(|&pos| draft.tile(pos) == tile).map(up).unwrap();
        let cells =
            String::from_iter(size.positions().map(|pos| format!("  - {}\n", cell(up(pos)))));
        let [start, door] =
            [Tile::Start, Tile::Door].map(place).map(|at| format!("{{x: {}, y: {}}}", at.x, at.y));
        format!(
            "%YAML 1.1\n--- !u!114 &1\nMonoBehaviour:\n  m_Name: A\n  note: 'wrapped\n    text'\n  cells:\n{cells}  width: {}\n  start: {start}\n  door: {door}\n",
            size.width()
        )
    };
    let typed = Typed { name: "a.asset", legend: "", place: 0, spell: &spell, file: &file };
    for_all(30, strokes("..#^5"), |stroke| typed.check(&stroke));
}

/// Here a stroke changes the recorded figures too, so the measure is what reads back.
#[test]
fn every_export() {
    let cases =
        (levels((3..=5_usize, 3..=5_usize), 3), any::<Index>(), select(&[1_u16, 1, 4, 300][..]));
    for_all(12, cases, |(level, at, cost)| {
        for &format in Export::ALL {
            let sandbox = Sandbox::new();
            let file = sandbox.saves_as("a", format, &level, &accepting());
            let old = sandbox.opens(&file, 0, &SaveOptions::default());
            let (before, mut new) = (fs::read(sandbox.path(&file)).unwrap(), old.clone());
            assert_eq!(
                sandbox.redraws(&file, 0, &old, &SaveOptions::default()),
                before,
                "{format}"
            );

            // A thin wall stands only between posts.
            let is_free = |pos: &Pos| {
                !"SDKrgbyp".contains(symbol(&old, *pos))
                    && (format != Export::Thin || pos.x * pos.y % 2 == 1)
            };
            let free = Vec::from_iter(old.size().positions().filter(is_free));
            let Some(&pos) = free.get(at.index(free.len().max(1))) else { continue };
            new.set(pos, if old.tile(pos) == Tile::Floor { Tile::Trap } else { Tile::Floor })
                .unwrap();
            new.set_cost(pos, Cost::new(cost).unwrap()).unwrap();
            sandbox.redraws(&file, 0, &new, &SaveOptions::default());
            sandbox.redraws(&file, 0, &old, &SaveOptions::default());
        }
    });
}

//! Random mazes, drawn in each style by code that shares nothing with the readers.

use std::io::Cursor;

use keymaze::format::{Hint, Levels, ReadError, ReadOptions};
use keymaze::{Level, Pos, Solver, Tile};
use oracle::Oracle;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::levels::for_all;

/// A maze of cells without loops, as rows of `#`, `.`, `S` and `D`.
#[derive(Debug, Clone)]
struct Maze(Vec<Vec<char>>);

fn mazes() -> impl Strategy<Value = Maze> {
    let order = prop::collection::vec(any::<u32>(), 17 * 17);
    (4..=8_usize, 3..=8_usize, order, any::<[Index; 2]>()).prop_map(|(w, h, order, ends)| {
        let mut rows = vec![vec!['#'; 2 * w + 1]; 2 * h + 1];
        let squares = (1..2 * h).flat_map(|y| (1..2 * w).map(move |x| (x, y)));
        let mut walls = Vec::from_iter(squares.filter(|(x, y)| (x + y) % 2 == 1));
        walls.sort_by_key(|(x, y)| order[y * 17 + x]);
        let mut region = Vec::from_iter(0..w * h);
        for (x, y) in walls {
            let (a, b) = (region[(y - 1) / 2 * w + (x - 1) / 2], region[y / 2 * w + x / 2]);
            if a != b {
                region.iter_mut().filter(|it| **it == a).for_each(|it| *it = b);
                rows[y][x] = '.';
            }
        }
        let start = ends[0].index(w * h);
        let door = (start + 1 + ends[1].index(w * h - 1)) % (w * h);
        for cell in 0..w * h {
            let symbol = [(start, 'S'), (door, 'D')].into_iter().find(|&(end, _)| end == cell);
            rows[cell / w * 2 + 1][cell % w * 2 + 1] = symbol.map_or('.', |(_, symbol)| symbol);
        }
        Maze(rows)
    })
}

impl Maze {
    fn is_wall(&self, x: usize, y: usize) -> bool {
        self.0.get(y).and_then(|row| row.get(x)) == Some(&'#')
    }

    fn find(&self, symbol: char) -> (usize, usize) {
        let at = self.0.concat().iter().position(|&c| c == symbol).unwrap();
        (at % self.0[0].len(), at / self.0[0].len())
    }

    /// The rows for which `keep` holds, with what `draw` makes of each square.
    fn lines(
        &self,
        keep: impl Fn(usize) -> bool,
        draw: impl Fn(usize, usize, char) -> String,
    ) -> String {
        let line = |y: usize| {
            String::from_iter(self.0[y].iter().enumerate().map(|(x, &c)| draw(x, y, c))) + "\n"
        };
        (0..self.0.len()).filter(|&y| keep(y)).map(line).collect()
    }

    /// With the four `symbols` for wall, floor, start and door.
    fn tiles(&self, symbols: [&str; 4]) -> String {
        self.lines(|_| true, |_, _, c| symbols["#.SD".find(c).unwrap()].into())
    }

    fn text(&self) -> String {
        self.tiles(["#", ".", "S", "D"])
    }

    /// `posts` go by their arms, with the bits up, right, down and left.
    fn boxes(&self, posts: &str, wide: usize, is_compact: bool) -> String {
        let post = |arms: usize| posts.chars().nth(arms).unwrap().to_string();
        let draw = |x: usize, y: usize, c: char| match (x % 2, y % 2, c) {
            (0, 0, _) => {
                let around =
                    [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
                post(
                    (0..4)
                        .map(|bit| usize::from(self.is_wall(around[bit].0, around[bit].1)) << bit)
                        .sum(),
                )
            }
            (0, _, '#') => post(5),
            (0, ..) => " ".into(),
            (.., '#') => post(10).repeat(wide),
            (.., '.') => " ".repeat(wide),
            _ => format!("{c:^wide$}"),
        };
        self.lines(|y| !is_compact || y % 2 == 0, draw)
    }

    /// `post` stands between two bottom walls. A `tall` cell has two lines.
    fn underscores(&self, wide: usize, post: &str, is_tall: bool) -> String {
        let draw = |x: usize, y: usize, _| match (x % 2, y % 2) {
            (0, _) if y > 0 && self.is_wall(x, y - 1 + y % 2) => "|".into(),
            (0, 0) if self.is_wall(x.wrapping_sub(1), y) && self.is_wall(x + 1, y) => post.into(),
            (0, _) => " ".into(),
            (_, 0) if self.is_wall(x, y) => "_".repeat(wide),
            _ => " ".repeat(wide),
        };
        self.lines(|y| is_tall || y % 2 == 0, draw)
    }

    fn hex(&self, gap: &str) -> String {
        let digit = |x: usize, y: usize, _| {
            if x.is_multiple_of(2) {
                return String::new();
            }
            let sides = [(x, y - 1, 1), (x + 1, y, 2), (x, y + 1, 4), (x - 1, y, 8)];
            let bits: u8 =
                sides.iter().map(|&(x, y, bit)| bit * u8::from(self.is_wall(x, y))).sum();
            format!("{bits:X}{gap}")
        };
        let [(sx, sy), (dx, dy)] = ['S', 'D'].map(|end| self.find(end));
        format!(
            "{}\n{},{}\n{},{}\n",
            self.lines(|y| y % 2 == 1, digit),
            sx / 2,
            sy / 2,
            dx / 2,
            dy / 2
        )
    }

    fn with_ends_placed(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        for (tile, (x, y)) in [(Tile::Start, self.find('S')), (Tile::Door, self.find('D'))] {
            options.placed.push((tile, Pos::new(x as u16, y as u16)));
        }
        options
    }

    /// Asserts that `text` is this maze, however it is saved, and twice over in one file.
    #[track_caller]
    fn is_read_from(&self, text: &str, options: &ReadOptions) {
        let trimmed =
            String::from_iter(text.lines().map(|line| format!("{}\r\n", line.trim_end())));
        let indented = String::from_iter(text.lines().map(|line| format!("   {line}\n")));
        for (text, count) in
            [(text, 1), (&trimmed, 1), (&indented, 1), (&format!("{text}\n{text}"), 2)]
        {
            let levels = read(text, options).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(
                Vec::from_iter(levels.iter().map(Level::to_string)),
                vec![self.text(); count],
                "{text}"
            );
            assert_eq!(Solver::new().steps(&levels[0]), Oracle::new(&self.text()).steps());
        }
    }
}

fn read(text: &str, options: &ReadOptions) -> Result<Vec<Level>, ReadError> {
    let levels = Levels::new(Cursor::new(text.to_owned()), "maze", None, options);
    levels.map(|entry| Ok(entry?.level)).collect()
}

/// The options with which `text` opens if each refusal's first advice is followed, unless one asks.
fn following_advice(text: &str) -> Option<ReadOptions> {
    let mut options = ReadOptions::default();
    for _ in 0..3 {
        let Err(error) = read(text, &options) else { return Some(options) };
        match error.parse_error().hints().next()? {
            Hint::Legend(Some(entries)) => options.legend = entries.parse().ok()?,
            Hint::TileWidth(width) => options.tile_width = (*width).try_into().ok(),
            Hint::Format(name) => options.format = name.parse().ok(),
            _ => return None,
        }
    }
    None
}

#[test]
fn box_drawings_are_thin_walls() {
    let posts = [" ╵╶└╷│┌├╴┘─┴┐┤┬┼", " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋", " ║═╚║║╔╠═╝═╩╗╣╦╬", " ╵╶╰╷│╭├╴╯─┴╮┤┬┼"];
    for_all(150, (mazes(), select(posts.to_vec()), 1..=5_usize), |(maze, posts, wide)| {
        maze.is_read_from(&maze.boxes(posts, wide, false), &ReadOptions::default());
        if posts.contains(['╵', '╹']) {
            maze.is_read_from(&maze.boxes(posts, wide, true), &maze.with_ends_placed());
        }
    });
}

#[test]
fn underscores_and_bars_are_thin_walls() {
    let style = (1..=3_usize, select(&["_", " ", "."][..]), any::<bool>());
    for_all(200, (mazes(), style), |(maze, (wide, post, is_tall))| {
        let text = maze.underscores(wide, post, is_tall && wide > 1);
        maze.is_read_from(&text, &maze.with_ends_placed());
    });
}

#[test]
fn a_second_symbol_in_a_tall_cell_is_refused() {
    let underscores = " ___ ___ ___\n| S     | G |\n|_K_    |   |\n|           |\n|___ ___ ___|\n";
    let boxes = "┌────┬────┐\n│ S  │ G  │\n│ K  │    │\n│    ╵    │\n│         │\n│         │\n└─────────┘\n";
    for text in [underscores, boxes] {
        let error = read(text, &ReadOptions::default()).unwrap_err().to_string();
        assert!(error.contains("maze:3:3: `K` shares its square"), "{error}");
    }
}

#[test]
fn hex_digits_are_the_walls_of_cells() {
    for_all(100, (mazes(), select(&["", " ", ","][..])), |(maze, gap)| {
        maze.is_read_from(&maze.hex(gap), &ReadOptions::default());
        maze.is_read_from(&maze.hex(gap).to_lowercase(), &ReadOptions::default());
    });
}

#[test]
fn a_sheet_of_small_keys_is_no_maze_of_hex_digits() {
    let sheet = "mechanics: locks\nf,f,f,f\nS,f,f,f\nf,f,f,f\nD,f,f,f\n";
    let levels = read(sheet, &ReadOptions::default()).unwrap();
    assert_eq!(Solver::new().steps(&levels[0]), Some(2));
}

#[test]
fn advice_opens_a_maze_in_any_alphabet_and_spacing() {
    let alphabets = [
        ["# ", ". ", "S ", "D "],
        ["# ", "  ", "S ", "D "],
        ["#  ", "   ", "S  ", "D  "],
        ["w ", ". ", "A ", "x "],
        ["O ", "- ", "P ", "E "],
        ["+ ", ". ", "S ", "D "],
        ["X ", "  ", "@ ", "G "],
        ["##", "..", "S.", "DD"],
        ["##", "  ", "S ", " D"],
        ["██", "  ", "S ", "D "],
        ["███", "   ", " S ", " E "],
        ["⬛\u{fe0f}", "⬜", "🏃🏽\u{200d}♀\u{fe0f}", "🧀"],
        ["⬛\u{fe0f} ", "⬜ ", "🐭 ", "🧀 "],
        ["0", "1", "S", "D"],
        ["1", "0", "2", "3"],
    ];
    for_all(8, mazes(), |maze| {
        for symbols in alphabets {
            let text = maze.tiles(symbols);
            let options = following_advice(&text);
            let error = || panic!("{:?}\n{text}", read(&text, &ReadOptions::default()));
            maze.is_read_from(&text, &options.unwrap_or_else(error));
        }
    });
}

#[test]
fn rows_in_brackets_and_lists_of_spaced_rows_are_grids() {
    let each = |text: String, open: &str, close: &str| {
        String::from_iter(
            text.lines().map(|row| format!("{open}{}{close}\n", row.trim_end_matches([',', ' ']))),
        )
    };
    for_all(10, mazes(), |maze| {
        let strings = |symbols| {
            each(maze.tiles(symbols), "\"", "\",").trim_end_matches([',', '\n']).to_owned()
        };
        for text in [
            each(maze.tiles(["1, ", "0, ", "2, ", "3, "]), "[", "]"),
            each(maze.tiles(["1 ", "0 ", "2 ", "3 "]), "[", "]"),
            each(maze.tiles(["'#', ", "' ', ", "'S', ", "'D', "]), "[", "],"),
            each(maze.tiles(["\"#\", ", "\".\", ", "\"S\", ", "\"D\", "]), "[", "]"),
            each(maze.tiles(["#, ", "., ", "S, ", "D, "]), "{", "},"),
            each(maze.text(), "[", "]"),
            format!("[{}]\n", strings(["# ", ". ", "S ", "D "])),
            format!("[{}]\n", strings(["##", "  ", "S ", "D "])),
            format!("maze = [{}]\n", strings(["# ", "  ", "S ", "D "])),
            format!("maze = [{}]\n", strings(["##", "..", "SS", "DD"])),
        ] {
            maze.is_read_from(&text, &following_advice(&text).unwrap_or_else(|| panic!("{text}")));
        }
    });
}

/// Without a border there is often no evidence, and then no legend may be offered.
#[test]
fn advice_never_leads_to_a_wrong_answer() {
    let alphabets = [
        ["H", "F", "S", "G"],
        ["1", "0", "S", "D"],
        ["0", "1", "S", "D"],
        ["X", "O", "S", "D"],
        ["X", ".", "S", "D"],
        ["o", "-", "A", "B"],
        ["#", "_", "S", "D"],
    ];
    let grid = (5..=9_usize, 5..=9_usize, prop::collection::vec(prop::bool::weighted(0.25), 81));
    let opened = std::cell::Cell::new(0);
    for_all(1_500, (grid, select(alphabets.to_vec())), |((width, height, walls), symbols)| {
        let row =
            |y: usize| Vec::from_iter((0..width).map(|x| if walls[y * 9 + x] { '#' } else { '.' }));
        let mut maze = Maze((0..height).map(row).collect());
        (maze.0[0][0], maze.0[height - 1][width - 1]) = ('S', 'D');
        let text = maze.tiles(symbols);
        if let Some(options) = following_advice(&text) {
            let steps = Solver::new().steps(&read(&text, &options).unwrap()[0]);
            assert_eq!(steps, Oracle::new(&maze.text()).steps(), "{text}");
            opened.set(opened.get() + 1);
        }
    });
    assert!(opened.get() > 600, "{opened:?}");
}

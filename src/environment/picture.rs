//! A level as an agent sees it.

use engine::grid::Pos;
use engine::level::{Level, Tile};

use super::options::Sight;

/// The tiles of a level as they stand now, without the player.
#[derive(Debug, Clone)]
pub struct Picture {
    width: usize,
    codes: Vec<u8>,
}

impl Picture {
    pub fn new(level: &Level) -> Self {
        let mut picture =
            Self { width: level.size().width().into(), codes: level.codes().to_vec() };
        picture.codes[level.size().index(level.start())] = Tile::Floor as u8;
        picture
    }

    /// Clears the key at `pos`, and its gates.
    pub fn take_key(&mut self, level: &Level, pos: Pos) {
        self.codes[level.size().index(pos)] = Tile::Floor as u8;
        let Some(colour) = level.tile(pos).key_colour() else { return };
        for code in self.codes.iter_mut().filter(|code| **code == colour.gate() as u8) {
            *code = Tile::Floor as u8;
        }
    }

    /// Fills `out`, whose rows are `width` long, with what a player at `pos` sees.
    pub fn show(&self, pos: Pos, sight: Sight, width: usize, out: &mut [u8]) {
        let (x, y) = (usize::from(pos.x), usize::from(pos.y));
        let (seen_x, seen_y) = match sight {
            Sight::Full => (x, y),
            Sight::Around(radius) => (radius.into(), radius.into()),
        };
        if (seen_x, seen_y, width, out.len()) == (x, y, self.width, self.codes.len()) {
            out.copy_from_slice(&self.codes);
        } else {
            out.fill(Tile::Wall as u8);
            let rows = self.codes.chunks_exact(self.width).skip(y.saturating_sub(seen_y));
            for (seen, row) in out.chunks_exact_mut(width).skip(seen_y.saturating_sub(y)).zip(rows)
            {
                let (seen, row) =
                    (&mut seen[seen_x.saturating_sub(x)..], &row[x.saturating_sub(seen_x)..]);
                let length = seen.len().min(row.len());
                seen[..length].copy_from_slice(&row[..length]);
            }
        }
        if let Some(player) = out.get_mut(seen_y * width + seen_x) {
            *player = Tile::Start as u8;
        }
    }
}

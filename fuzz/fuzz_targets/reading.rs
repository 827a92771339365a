//! What the targets of the readers share.

use std::io::Cursor;

use keymaze::format::{Format, Levels, Pad, ReadOptions};
use keymaze::{Level, Mechanics};

/// Any bytes are read or refused, and what is read survives being written as level text.
pub fn read(bytes: &[u8], format: Option<Format>) {
    let mut options = ReadOptions::default();
    options.format = format;
    // The length picks the options, so that every sample is a seed as it stands.
    match bytes.len() % 6 {
        1 => options.legend = "0=floor,1=wall,2=start,3=door,other=floor".parse().unwrap(),
        2 => (options.pad, options.ends_at_gaps) = (Some(Pad::Wall), true),
        3 => options.mechanics = Mechanics::ALL,
        4 => options.tile_width = 2.try_into().ok(),
        5 => options.grid_field = Some("grid".into()),
        _ => {}
    }
    for entry in Levels::new(Cursor::new(bytes.to_vec()), "fuzz", None, &options).flatten() {
        // A few bytes of a map can declare the largest grid, which would only slow the search.
        if entry.level.size().squares() <= 10_000 {
            assert_eq!(entry.level.to_string().parse::<Level>(), Ok(entry.level));
        }
    }
}

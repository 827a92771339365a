//! The formats by name. What each one does is in `table`.

/// A format that levels can be read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Format {
    Text,
    Json,
    Jsonl,
    Csv,
    Unity,
    Tiled,
    Gvgai,
    Movingai,
    Mazelib,
    Npy,
    Ldtk,
    Thin,
    Array,
}

impl Format {
    /// Every readable format. The list grows.
    pub const ALL: &[Self] = {
        use Format::*;
        &[Text, Json, Jsonl, Csv, Unity, Tiled, Gvgai, Movingai, Mazelib, Npy, Ldtk, Thin, Array]
    };
}

/// A format that levels can be written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Export {
    Text,
    Json,
    Jsonl,
    Csv,
    Npy,
    Unity,
    Tiled,
    Ldtk,
    Thin,
}

impl Export {
    /// Every writable format. The list grows.
    pub const ALL: &[Self] = {
        use Export::*;
        &[Text, Json, Jsonl, Csv, Npy, Unity, Tiled, Ldtk, Thin]
    };
}

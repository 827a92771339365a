//! The files of one export: their names, and how each stores its numbers.

use std::io::{self, Read};
use std::path::Path;

use engine::level::{ChaserSpeed, ClosedDoor, Draft, KeysNeeded, Level, Mechanic};
use engine::solve::Objective;

use crate::words::quoted;

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
pub(super) const GRIDS: &str = "grids.npy";
pub(super) const COSTS: &str = "costs.npy";
pub(super) const INDICES: &str = "indices.npy";
pub(super) const IDS: &str = "ids.npy";
pub(super) const SPLITS: &str = "splits.npy";
pub(super) const SEARCHED: &str = "searched.npy";
pub(super) const PASSABLE: &str = "passable.npy";
pub(super) const OBJECTIVES: &str = "objectives.npy";
const EXITS: &str = "exits.npy";
const KEYS_NEEDED: &str = "keys_needed.npy";
const CHASER_SPEEDS: &str = "chaser_speeds.npy";
pub(crate) const COMPANIONS: &[&str] = &[
    COSTS,
    INDICES,
    IDS,
    SPLITS,
    SEARCHED,
    PASSABLE,
    OBJECTIVES,
    EXITS,
    KEYS_NEEDED,
    CHASER_SPEEDS,
];

/// The companions of `grids` that only some exports have.
pub(crate) fn optional_files(grids: Option<&Path>) -> Vec<String> {
    let optional = [COSTS, SPLITS, SEARCHED].into_iter().chain(RULE_ARRAYS.map(|array| array.name));
    optional.map(|name| companion_name(grids, name)).collect()
}

/// Whether `name` is a file that version 1 did not write, and so its exports lack.
pub(crate) fn is_addition(name: &str) -> bool {
    [IDS, SPLITS, PASSABLE, OBJECTIVES].iter().any(|added| Path::new(name).ends_with(added))
}

/// `costs.npy`, or `X.costs.npy` beside the `grids` of `X.npy`.
pub(super) fn companion_name(grids: Option<&Path>, name: &str) -> String {
    match grids {
        Some(file) => file.with_extension(name).to_string_lossy().into_owned(),
        None => name.to_owned(),
    }
}

/// An array with a byte for each level, which holds one of its rules.
#[derive(Clone, Copy)]
pub(super) struct RuleArray {
    pub name: &'static str,
    pub dtype: &'static str,
    /// What every level has where the array is absent.
    pub usual: i8,
}

pub(super) const RULE_ARRAYS: [RuleArray; 5] = [
    RuleArray { name: PASSABLE, dtype: "|b1", usual: 0 },
    RuleArray { name: OBJECTIVES, dtype: "|u1", usual: 0 },
    RuleArray { name: EXITS, dtype: "|b1", usual: 0 },
    RuleArray { name: KEYS_NEEDED, dtype: "|i1", usual: ALL_KEYS },
    RuleArray { name: CHASER_SPEEDS, dtype: "|u1", usual: ChaserSpeed::Two as i8 },
];

const ALL_KEYS: i8 = -1;

/// What `level` has in each of the [`RULE_ARRAYS`].
pub(super) fn rule_numbers(level: &Level) -> [i8; 5] {
    let draft = level.as_draft();
    let objective = Objective::ALL.iter().position(|&goal| goal == level.objective());
    [
        (draft.closed_door == ClosedDoor::Passable).into(),
        objective.unwrap_or(0) as i8,
        level.mechanics().has(Mechanic::Exits).into(),
        match draft.keys_needed {
            KeysNeeded::All => ALL_KEYS,
            KeysNeeded::Any(keys) => keys as i8,
        },
        draft.chaser_speed as i8,
    ]
}

/// Gives `draft` the rules that its `numbers` in the [`RULE_ARRAYS`] stand for.
pub(super) fn apply_rules(draft: &mut Draft, numbers: [Option<i128>; 5]) -> Result<(), String> {
    /// One of `all`, which are numbered from `first`.
    fn choice<T: Copy>(
        all: &[T],
        first: i8,
        number: Option<i128>,
        file: &str,
    ) -> Result<T, String> {
        let place =
            number.and_then(|number| usize::try_from(number.checked_sub(first.into())?).ok());
        let last = first + all.len() as i8 - 1;
        let chosen = place.and_then(|place| all.get(place).copied());
        chosen.ok_or_else(|| format!("its number in {file} is not {first} to {last}; fix it"))
    }
    let [passable, objective, exits, keys_needed, chaser_speed] = numbers;
    draft.closed_door = choice(&ClosedDoor::ALL, 0, passable, PASSABLE)?;
    draft.labels.set_objective(choice(&Objective::ALL, 0, objective, OBJECTIVES)?);
    if choice(&[false, true], 0, exits, EXITS)? {
        draft.mechanics = draft.mechanics.with(Mechanic::Exits);
    }
    let needs: [_; Level::MAX_KEYS + 2] = std::array::from_fn(|place| {
        place.checked_sub(1).map_or(KeysNeeded::All, |keys| KeysNeeded::Any(keys as u8))
    });
    draft.keys_needed = choice(&needs, ALL_KEYS, keys_needed, KEYS_NEEDED)?;
    let speeds = [ChaserSpeed::One, ChaserSpeed::Two];
    draft.chaser_speed = choice(&speeds, 1, chaser_speed, CHASER_SPEEDS)?;
    Ok(())
}

/// NumPy itself refuses a header of more than 10,000 bytes.
const LONGEST: u64 = 1 << 16;

/// How each number is stored.
#[derive(Clone, Copy)]
pub(super) struct NumberType {
    /// `i`, `u`, `b` or `f`; or `U` for text.
    kind: u8,
    pub bytes: usize,
    is_big_endian: bool,
}

pub(super) struct Header {
    pub number: NumberType,
    /// Whether the first axis changes fastest.
    pub is_fortran_order: bool,
    pub shape: Vec<u64>,
}

impl Header {
    /// That of an array of numbers.
    pub fn read(file: &mut dyn Read) -> Result<Self, String> {
        Self::read_of(file, NumberType::named, "save integers, as with `astype(np.uint8)`")
    }

    /// That of an array of text.
    pub fn read_text(file: &mut dyn Read) -> Result<Self, String> {
        Self::read_of(file, NumberType::of_text, "save text, as with `astype(str)`")
    }

    fn read_of(
        file: &mut dyn Read,
        named: fn(&str) -> Option<NumberType>,
        fix: &str,
    ) -> Result<Self, String> {
        const DAMAGED: &str = "this is not a whole NumPy array; save it again with `np.save`";
        let mut take = |count: u64| read_exactly(file, count).map_err(|_| DAMAGED);
        let start = take(MAGIC.len() as u64 + 2)?;
        let length_bytes = match start.strip_prefix(MAGIC) {
            Some([1, _]) => 2,
            Some([2 | 3, _]) => 4,
            _ => return Err(DAMAGED.into()),
        };
        let length =
            take(length_bytes)?.iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let dict = take(length.min(LONGEST))?;
        let dict = String::from_utf8_lossy(&dict).replace('"', "'").replace(' ', "");
        let value = |key: &str| {
            dict.split_once(&format!("'{key}':")).map(|(_, value)| value).ok_or(DAMAGED)
        };
        let sides = value("shape")?.strip_prefix('(').and_then(|rest| rest.split_once(')'));
        let sides = sides.ok_or(DAMAGED)?.0.split_terminator(',');
        let shape: Result<_, _> = sides.map(|side| side.trim_end_matches('L').parse()).collect();
        let descr = value("descr")?.strip_prefix('\'').and_then(|rest| rest.split('\'').next());
        let descr = descr.unwrap_or("record");
        let number =
            named(descr).ok_or_else(|| format!("the array's type is {}; {fix}", quoted(descr)))?;
        let is_fortran_order = value("fortran_order")?.starts_with("True");
        Ok(Self { number, is_fortran_order, shape: shape.map_err(|_| DAMAGED)? })
    }
}

/// The next `count` bytes. Room is taken only for those that come, whatever a header claims.
pub(super) fn read_exactly(file: &mut dyn Read, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if (file.take(count).read_to_end(&mut bytes)? as u64) < count {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}

impl NumberType {
    /// The type of a name such as `<i8`.
    fn named(descr: &str) -> Option<Self> {
        let (kind, digit) = match descr.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
            &[kind @ (b'i' | b'u'), digit @ (b'1' | b'2' | b'4' | b'8')]
            | &[kind @ b'f', digit @ (b'4' | b'8')]
            | &[kind @ b'b', digit @ b'1'] => (kind, digit),
            _ => return None,
        };
        Some(Self { kind, bytes: usize::from(digit - b'0'), is_big_endian: descr.starts_with('>') })
    }

    /// The type of text of a fixed width, such as `<U5`.
    fn of_text(descr: &str) -> Option<Self> {
        let width: u16 = descr.strip_prefix("<U")?.parse().ok()?;
        Some(Self { kind: b'U', bytes: 4 * usize::from(width), is_big_endian: false })
    }

    pub fn is_boolean(self) -> bool {
        self.kind == b'b'
    }

    /// The bytes of `number`, if this type can hold it.
    pub fn encode(self, number: i128) -> Option<Vec<u8>> {
        let bits = match (self.kind, self.bytes) {
            (b'f', 4) => (number as f32).to_bits().into(),
            (b'f', _) => (number as f64).to_bits(),
            (b'b', _) if number > 1 => return None,
            _ => number as u64,
        };
        let mut bytes = bits.to_le_bytes()[..self.bytes].to_vec();
        if self.is_big_endian {
            bytes.reverse();
        }
        (self.decode(&bytes) == Some(number)).then_some(bytes)
    }

    /// The number in `bytes`, unless it is a fraction.
    pub fn decode(self, bytes: &[u8]) -> Option<i128> {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        let bits = if self.is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rev().fold(0, append)
        };
        let unused = 64 - 8 * self.bytes;
        let float = match (self.kind, self.bytes) {
            (b'i', _) => return Some(i128::from((bits << unused) as i64 >> unused)),
            (b'f', 4) => f64::from(f32::from_bits(bits as u32)),
            (b'f', _) => f64::from_bits(bits),
            _ => return Some(i128::from(bits)),
        };
        if float.fract() == 0.0 { Some(float as i128) } else { None }
    }
}

/// The length of the headers that keymaze writes, so that one can be filled in last.
pub(super) const HEADER_BYTES: usize = 128;

/// The header of an array of this `dtype` and `shape`, in version 1.0 of the format.
pub(super) fn header_bytes(dtype: &str, shape: &[u64]) -> Vec<u8> {
    const VERSION: [u8; 2] = [1, 0];
    const LENGTH: usize = HEADER_BYTES - MAGIC.len() - VERSION.len() - size_of::<u16>();
    let comma = if shape.len() == 1 { "," } else { "" };
    let sides = Vec::from_iter(shape.iter().map(u64::to_string)).join(", ");
    let dict = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({sides}{comma})}}");
    let dict = format!("{dict:width$}\n", width = LENGTH - 1);
    [MAGIC, &VERSION, &(LENGTH as u16).to_le_bytes(), dict.as_bytes()].concat()
}

/// An item of an array of text that is `width` characters wide.
pub(super) fn text_bytes(text: &str, width: usize) -> Vec<u8> {
    let characters = text.chars().map(u32::from).chain(std::iter::repeat(0)).take(width);
    let mut bytes = Vec::with_capacity(4 * width);
    bytes.extend(characters.flat_map(u32::to_le_bytes));
    bytes
}

/// The text of such an item.
pub(super) fn text_of(bytes: &[u8]) -> String {
    let codes = bytes.as_chunks().0.iter().map(|&code| u32::from_le_bytes(code));
    let character = |code| char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
    codes.take_while(|&code| code != 0).map(character).collect()
}

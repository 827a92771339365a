//! The ways in which Unity writes numbers, arrays and positions.

use engine::grid::Size;

use super::yaml::Node;
use crate::format::field_roles::{Role, bare};
use crate::words::quoted;

/// A whole number, which may be written as a float or a boolean.
pub(super) fn integer(node: &Node) -> Result<i64, String> {
    small_integer(node).map(i64::from)
}

/// The same in the room that Unity gives it, for the lists that have one for every square.
pub(super) fn small_integer(node: &Node) -> Result<i32, String> {
    let text = node.text().unwrap_or("…");
    let number = match text {
        "true" | "True" => Some(1.0),
        "false" | "False" => Some(0.0),
        _ => text.parse::<f64>().ok().filter(|number| number.fract() == 0.0),
    };
    let fault = || format!("{} is not a whole number; round it", quoted(text));
    number.map(|number| number as i32).ok_or_else(fault)
}

/// How an array of numbers is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    /// One hex string, this many bytes to a number, little-endian.
    Hex(usize),
    List,
}

/// The bytes of an `int`.
pub(super) const INTS: Packing = Packing::Hex(4);

impl Packing {
    /// How `node` is written if it holds one number for each of `squares`, where that is known.
    pub fn of(node: &Node, squares: Option<usize>) -> Option<Self> {
        let Node::Plain(text) = node else {
            let is_numbers = node.items().first().is_some_and(|first| first.text().is_some());
            return is_numbers.then_some(Self::List);
        };
        let bytes = text.len() / 2;
        let is_hex = text.len().is_multiple_of(2) && text.bytes().all(|b| b.is_ascii_hexdigit());
        let fits = |size: &usize| Some(bytes) == squares.and_then(|n| n.checked_mul(*size));
        let fitting = [1, 2, 4].into_iter().find(fits);
        fitting.map(Self::Hex).or(bytes.is_multiple_of(4).then_some(INTS)).filter(|_| is_hex)
    }

    pub fn unpack(self, node: &Node) -> Result<Vec<i32>, String> {
        let Self::Hex(size) = self else { return node.items().iter().map(small_integer).collect() };
        let digit = |digit: u8| char::from(digit).to_digit(16).unwrap_or(0);
        let number = |digits: &[u8]| {
            let bytes =
                digits.chunks(2).rev().map(|pair| pair.iter().fold(0, |n, &d| n << 4 | digit(d)));
            bytes.fold(0, |number, byte| number << 8 | byte) as i32
        };
        Ok(node.text().unwrap_or_default().as_bytes().chunks(2 * size).map(number).collect())
    }

    /// `numbers` written this way. One that is too large becomes the largest that fits.
    pub fn pack(self, numbers: impl Iterator<Item = i64>) -> Node {
        let Self::Hex(size) = self else { return Node::List(numbers.map(Node::plain).collect()) };
        let largest = (1 << (8 * size)) - 1;
        let bytes =
            numbers.flat_map(|number| number.min(largest).to_le_bytes().into_iter().take(size));
        Node::plain(String::from_iter(bytes.map(|byte| format!("{byte:02x}"))))
    }
}

/// Which axis a member of a vector is: 0, 1 or 2 for x, y or z.
pub(super) fn axis(name: &str) -> Option<usize> {
    match bare(name).as_str() {
        "x" | "col" | "column" => Some(0),
        "y" | "row" => Some(1),
        "z" => Some(2),
        _ => None,
    }
}

fn is_vector(node: &Node) -> bool {
    let has = |wanted| node.members().iter().any(|member| axis(&member.name) == Some(wanted));
    has(0) && (has(1) || has(2))
}

/// The vector that `node` is, or that one of its members is.
pub(super) fn vector(node: &Node) -> Option<&Node> {
    let members = node.members().iter().map(|member| &member.value);
    [node].into_iter().chain(members).find(|node| is_vector(node))
}

pub(super) fn vector_mut(node: &mut Node) -> Option<&mut Node> {
    if is_vector(node) {
        return Some(node);
    }
    node.members_mut().iter_mut().map(|member| &mut member.value).find(|node| is_vector(node))
}

/// A vector's components by axis, where it has them.
pub(super) fn components(vector: &Node) -> Result<[Option<i64>; 3], String> {
    let mut components = [None; 3];
    for member in vector.members() {
        if let Some(axis) = axis(&member.name) {
            components[axis] = Some(integer(&member.value)?);
        }
    }
    Ok(components)
}

/// The square that a vector names. A game on the ground plane counts rows along z.
pub(super) fn point(vector: &Node) -> Result<(i64, i64), String> {
    let [x, y, z] = components(vector)?.map(Option::unwrap_or_default);
    if y != 0 && z != 0 {
        return Err("either y or z could be the row; set the other to 0".into());
    }
    Ok((x, y + z))
}

pub(super) fn is_colour(name: &str) -> bool {
    matches!(bare(name).as_str(), "colour" | "color")
}

/// How `value` is written, if it is an array with a number for every square.
pub(super) fn per_square(value: &Node, role: Role, size: Size) -> Option<Packing> {
    let packing = Packing::of(value, Some(size.squares()))?;
    let numbers = packing.unpack(value).unwrap_or_default();
    let fills = numbers.len() == size.squares();
    let is_per_square = match role {
        Role::Cells | Role::Walkable | Role::Cost | Role::DefaultCost => fills,
        // Anything but flags is a list of indices that happens to be as long.
        Role::Marks(_) => fills && numbers.iter().all(|number| (0..=1).contains(number)),
        _ => false,
    };
    if is_per_square { Some(packing) } else { None }
}

//! Where an arrow points or a patrol faces: a step as a vector with y up, or a name.

use engine::grid::Direction;

use super::asset::{point, vector};
use super::yaml::{Member, Node};
use crate::format::declaring::{direction_named, is_direction};
use crate::format::field_roles::bare;

pub(super) const NO_DIRECTION: &str = "an arrow or a patrol needs a direction; list each with a `direction` \
                            that is a step such as {x: 1, y: 0}, or a name such as `right`";

pub(super) fn is_member(member: &Member) -> bool {
    is_direction(&bare(&member.name))
}

/// The member of a list's `item` that holds its direction.
pub(super) fn member(item: &Node) -> Option<&Node> {
    item.members().iter().find(|member| is_member(member)).map(|member| &member.value)
}

/// An enum's number is none, since each game numbers the four in its own order.
pub(super) fn read(value: &Node) -> Option<Direction> {
    let Some(vector) = vector(value) else { return direction_named(value.text()?) };
    let given = point(vector).ok()?;
    Direction::ALL.into_iter().find(|&direction| step(direction) == given)
}

pub(super) fn step(direction: Direction) -> (i32, i32) {
    match direction {
        Direction::Down => (0, -1),
        Direction::Left => (-1, 0),
        Direction::Right => (1, 0),
        Direction::Up => (0, 1),
    }
}

/// The name of `direction`, in the words and the case of the `sample`.
pub(super) fn name_like(direction: Direction, sample: &str) -> Node {
    let (plain, compass) = match direction {
        Direction::Down => ("Down", "South"),
        Direction::Left => ("Left", "West"),
        Direction::Right => ("Right", "East"),
        Direction::Up => ("Up", "North"),
    };
    let is_compass = matches!(&*sample.to_lowercase(), "north" | "south" | "west" | "east");
    let name = if is_compass { compass } else { plain };
    Node::plain(match (sample.contains(char::is_lowercase), sample.contains(char::is_uppercase)) {
        (true, true) => name.to_owned(),
        (true, false) => name.to_lowercase(),
        (false, _) => name.to_uppercase(),
    })
}

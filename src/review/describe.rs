//! The words of a report: for a level, for a square, and for why a level is tricky or difficult.

use engine::grid::Pos;
use engine::level::Level;
use engine::measure::{Challenge, Trickiness, Workload};

use crate::format::{Entry, Origin};
use crate::words::{counted, grouped, list};

/// What to call a level in a message: its name or else its index, and its file.
pub fn describe(entry: &Entry) -> String {
    match entry.level.name() {
        Some(name) => format!("{name} in {}", entry.file),
        None => format!("level {} in {}", index(entry), entry.file),
    }
}

pub(super) fn index(entry: &Entry) -> u64 {
    entry.level.labels().index.unwrap_or(entry.position)
}

/// `the key at (3,4)`.
pub fn thing_at(level: &Level, pos: Pos, origin: Origin) -> String {
    format!("the {} at ({})", level.tile(pos), origin.convert(level.size(), pos))
}

/// A square as JSON gives it.
pub(super) fn pair(level: &Level, pos: Pos, origin: Origin) -> [u16; 2] {
    let Pos { x, y } = origin.convert(level.size(), pos);
    [x, y]
}

/// Below this chance of a wrong order, the order is called plain.
const RARE_MISS: f64 = 0.1;

/// A trickiness in a word or two. The words change at 5, about 13, and 30 bits of surprise.
pub fn trickiness_in_words(trickiness: Trickiness) -> &'static str {
    match trickiness.value() {
        60.0.. => "very tricky",
        40.0.. => "tricky",
        20.0.. => "fairly plain",
        _ => "dull",
    }
}

/// What a `surprise` of so many bits means, on a level whose shortest route has so many `steps`.
pub fn why_tricky(surprise: f64, steps: u64) -> Vec<String> {
    let mut reasons = vec![format!(
        "its surprise is {surprise:.2} bits: a simulated walker who sees one move ahead takes a \
         shortest route {}",
        how_often(surprise)
    )];
    if surprise >= 1.0 {
        reasons.push(format!(
            "that is {:.2} bits a step over {}; the walker favours going straight on, and towards \
             the nearest key or open door",
            surprise / steps as f64,
            counted(steps, "step")
        ));
    }
    reasons
}

/// How often a thing of so many `bits` of surprise happens, to two digits at most.
fn how_often(bits: f64) -> String {
    let digits = bits * std::f64::consts::LOG10_2;
    match digits {
        0.0 => "every time".into(),
        ..1.0 => format!("{:.0}% of the time", 100.0 / bits.exp2()),
        ..9.0 => {
            let unit = 10_u64.pow(digits as u32 - 1);
            let tries = (bits.exp2() / unit as f64).round() as u64 * unit;
            format!("about once in {} tries", grouped(tries))
        }
        _ => format!("about once in 10^{digits:.0} tries"),
    }
}

/// A sentence on each kind of choice that a plain level of so many `keys` puts to a player.
pub fn choices(challenge: &Challenge, keys: usize) -> Vec<String> {
    if challenge.decisions == 0 {
        vec!["the route has no fork".into()]
    } else {
        vec![order(challenge, keys), legs(challenge)]
    }
}

/// A sentence on so many idle hazards and gate squares, if there are any.
pub fn idle(hazards: usize, gates: usize) -> Option<String> {
    let idle = [(hazards, "hazard"), (gates, "gate square")].into_iter();
    let idle = list(idle.filter(|&(count, _)| count > 0).map(|(n, noun)| counted(n, noun)));
    let each = if hazards + gates > 1 { " each" } else { "" };
    (hazards + gates > 0)
        .then(|| format!("{idle} could{each} be floor without making the route shorter"))
}

/// A sentence for each thing that adds to a level's difficulty.
pub fn why_difficult(work: Workload) -> Vec<String> {
    let (steps, forks) = (counted(work.steps, "step"), counted(work.decisions, "decision"));
    let mut reasons = vec![
        format!("the shortest route takes {steps} and {forks}"),
        format!("there are {} to search", counted(work.reachable, "square")),
    ];
    if work.regret > 0 {
        reasons
            .push(format!("always taking the nearest key wastes {}", counted(work.regret, "step")));
    }
    if work.exposure > 0 {
        let (steps, more) = (counted(work.exposure, "step"), work.danger_percent());
        reasons.push(format!("it passes a hazard on {steps}, which makes all that {more}% harder"));
    }
    reasons
}

fn order(challenge: &Challenge, keys: usize) -> String {
    let (percent, excess) = ((challenge.order_miss * 100.0).round(), challenge.order_excess);
    match keys {
        0 => "there is no key, and so no order to get wrong".into(),
        1 => "there is one key, and so no order to get wrong".into(),
        _ if challenge.order_miss < RARE_MISS => {
            format!(
                "the order of the keys is plain: a simulated player misses it {percent}% of the time"
            )
        }
        _ => format!(
            "the order of the keys misleads: a simulated player misses it {percent}% of the time, \
             and loses {excess:.1} steps on average"
        ),
    }
}

fn legs(challenge: &Challenge) -> String {
    let turns = match challenge.fork_turns {
        0 => "the route goes straight on at every junction".into(),
        turns => format!("the route must take {} at junctions", counted(turns, "turn")),
    };
    match challenge.lures.len() {
        0 => format!("{turns}, and nothing looks like a shortcut"),
        1 => format!("{turns}, and 1 square looks like a shortcut but is not"),
        lures => {
            format!("{turns}, and {} look like shortcuts but are not", counted(lures, "square"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_surprise_is_put_as_a_chance() {
        for (bits, words) in [
            (0.0, "every time"),
            (0.01, "99% of the time"),
            (1.0, "50% of the time"),
            (3.33, "about once in 10 tries"),
            (14.59, "about once in 25,000 tries"),
            (40.0, "about once in 10^12 tries"),
            (50_000.0, "about once in 10^15051 tries"),
        ] {
            assert_eq!(how_often(bits), words);
        }
    }
}

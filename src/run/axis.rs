//! The settings that a sweep varies, and their combinations.

use std::str::FromStr;

use engine::expr::number;
use engine::expr::number::Number;

use crate::config::normal_key;
use crate::job::OptionError;

const MOST_COMBINATIONS: u64 = 10_000;

/// A setting and its values: `traps=0,5,10`, or with a step `traps=0..20:5` and `walls=10%..40%:10%`.
/// A range without a step is one value, drawn from for each level as in any recipe.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Axis {
    /// The setting's name.
    pub setting: String,
    /// Its values, as a user would type them.
    pub values: Vec<String>,
}

/// Text that is no [`Axis`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AxisError {
    /// It has neither form.
    #[error("write SETTING=A,B,C or SETTING=LOW..HIGH:STEP, such as traps=0..20:5")]
    Malformed,
    /// Its step gives too many values.
    #[error("{}", OptionError::TooManyCombinations(MOST_COMBINATIONS))]
    TooMany,
}

impl FromStr for Axis {
    type Err = AxisError;

    fn from_str(text: &str) -> Result<Self, AxisError> {
        let (setting, list) = text.split_once('=').ok_or(AxisError::Malformed)?;
        let mut values = Vec::new();
        for value in list.split(',').map(str::trim) {
            match value.split_once(':').filter(|(range, _)| number::ends(range).0 != *range) {
                Some((range, step)) => values.extend(stepped(range, step)?),
                None if value.is_empty() => return Err(AxisError::Malformed),
                None => values.push(value.to_owned()),
            }
        }
        Ok(Self { setting: normal_key(setting.trim()), values })
    }
}

fn stepped(range: &str, step: &str) -> Result<impl Iterator<Item = String>, AxisError> {
    const MILLIONTHS: f64 = 1e6;
    let (Some((low, high)), Some(step)) = (number::range(range), Number::parse(step)) else {
        return Err(AxisError::Malformed);
    };
    // One `%` is the unit of all three.
    let unit = if low.is_percent || high.is_percent { "%" } else { "" };
    let [low, high, step] =
        [low, high, step].map(|number| (number.written * MILLIONTHS).round() as i64);
    if low < 0 || high < low || step < 1 {
        return Err(AxisError::Malformed);
    }
    let steps = (high - low) / step;
    if steps as u64 >= MOST_COMBINATIONS {
        return Err(AxisError::TooMany);
    }
    Ok((0..=steps).map(move |n| format!("{}{unit}", (low + n * step) as f64 / MILLIONTHS)))
}

/// Every choice of one value from each axis, as settings. The last axis changes fastest.
pub fn combinations(axes: &[Axis]) -> Result<Vec<Vec<(&str, &str)>>, OptionError> {
    let mut combinations = vec![Vec::new()];
    for (place, axis) in axes.iter().enumerate() {
        if axes[..place].iter().any(|earlier| earlier.setting == axis.setting) {
            return Err(OptionError::VariedTwice(axis.setting.clone()));
        }
        if combinations.len() as u64 * axis.values.len() as u64 > MOST_COMBINATIONS {
            return Err(OptionError::TooManyCombinations(MOST_COMBINATIONS));
        }
        let settings = axis.values.iter().map(|value| (axis.setting.as_str(), value.as_str()));
        let extend = |earlier: Vec<_>| {
            settings.clone().map(move |setting| [&earlier[..], &[setting]].concat())
        };
        combinations = combinations.into_iter().flat_map(extend).collect();
    }
    Ok(combinations)
}

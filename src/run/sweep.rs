//! The settings that a sweep varies, and their combinations.

use std::str::FromStr;

const MOST_COMBINATIONS: usize = 10_000;

/// A setting and its values: `traps=0,5,10`, or with a step `traps=0..20:5` and `walls=10%..40%:10%`.
/// A range without a step is one value, drawn from for each level as in any recipe.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Axis {
    pub setting: String,
    pub values: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SweepError {
    #[error("write SETTING=A,B,C or SETTING=LOW..HIGH:STEP, such as traps=0..20:5")]
    Malformed,
    #[error("`{0}` is varied twice; list its values in one --vary")]
    Repeated(String),
    #[error("the sweep is past the limit of 10,000 combinations; take larger steps")]
    TooMany,
}

impl FromStr for Axis {
    type Err = SweepError;

    fn from_str(text: &str) -> Result<Self, SweepError> {
        let (setting, list) = text.split_once('=').ok_or(SweepError::Malformed)?;
        let mut values = Vec::new();
        for value in list.split(',').map(str::trim) {
            match value.split_once(':').filter(|(range, _)| range.contains("..")) {
                Some((range, step)) => values.extend(stepped(range, step)?),
                None if value.is_empty() => return Err(SweepError::Malformed),
                None => values.push(value.to_owned()),
            }
        }
        Ok(Self { setting: super::config::normal_key(setting.trim()), values })
    }
}

fn stepped(range: &str, step: &str) -> Result<impl Iterator<Item = String>, SweepError> {
    const MILLIONTHS: f64 = 1e6;
    let unit = if range.contains('%') { "%" } else { "" };
    let number = |text: &str| {
        Some((text.trim().trim_end_matches('%').parse::<f64>().ok()? * MILLIONTHS).round() as i64)
    };
    let parts = range.split_once("..").map(|(low, high)| [low, high, step].map(number));
    let Some([Some(low @ 0..), Some(high), Some(step @ 1..)]) = parts else {
        return Err(SweepError::Malformed);
    };
    if high < low {
        return Err(SweepError::Malformed);
    }
    let steps = (high - low) / step;
    if steps >= MOST_COMBINATIONS as i64 {
        return Err(SweepError::TooMany);
    }
    Ok((0..=steps).map(move |n| format!("{}{unit}", (low + n * step) as f64 / MILLIONTHS)))
}

/// Every choice of one value from each axis, as settings. The last axis changes fastest.
pub fn combinations(axes: &[Axis]) -> Result<Vec<Vec<(&str, &str)>>, SweepError> {
    let mut combinations = vec![Vec::new()];
    for (place, axis) in axes.iter().enumerate() {
        if axes[..place].iter().any(|earlier| earlier.setting == axis.setting) {
            return Err(SweepError::Repeated(axis.setting.clone()));
        }
        if combinations.len() * axis.values.len() > MOST_COMBINATIONS {
            return Err(SweepError::TooMany);
        }
        let settings = axis.values.iter().map(|value| (axis.setting.as_str(), value.as_str()));
        let extend = |earlier: Vec<_>| {
            settings.clone().map(move |setting| [&earlier[..], &[setting]].concat())
        };
        combinations = combinations.into_iter().flat_map(extend).collect();
    }
    Ok(combinations)
}

//! A value for each mechanic that a recipe can ask for.

use std::ops::Index;

use super::Setting;
use crate::level::Mechanic;

/// In the order of [`Mechanic::ALL`], without exits.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct MechanicAmounts<T>(pub [T; 5]);

impl<T: Copy> MechanicAmounts<T> {
    pub const SETTINGS: [Setting; 5] =
        [Setting::Ice, Setting::Arrows, Setting::Locks, Setting::Patrols, Setting::Chasers];

    pub fn iter(&self) -> impl Iterator<Item = (Mechanic, T)> + Clone + use<T> {
        Mechanic::ALL.into_iter().zip(self.0)
    }

    pub fn by_setting(&self) -> impl Iterator<Item = (Setting, T)> + use<T> {
        Self::SETTINGS.into_iter().zip(self.0)
    }

    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> MechanicAmounts<U> {
        MechanicAmounts(self.0.map(change))
    }

    pub fn of_setting(&mut self, setting: Setting) -> Option<&mut T> {
        self.0.get_mut(Self::SETTINGS.iter().position(|&known| known == setting)?)
    }
}

impl<T> Index<Mechanic> for MechanicAmounts<T> {
    type Output = T;

    fn index(&self, mechanic: Mechanic) -> &T {
        &self.0[mechanic as usize]
    }
}

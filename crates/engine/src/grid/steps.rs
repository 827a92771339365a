//! Moving between numbered squares.

/// What each of four moves adds to a square's number. They share one register, since a walk would
/// wait on every look into a table.
#[derive(Clone, Copy)]
pub(crate) struct Steps(u64);

impl Steps {
    #[inline]
    pub fn new(steps: [i16; 4]) -> Self {
        Self(steps.iter().rfold(0, |all, &step| all << 16 | u64::from(step as u16)))
    }

    #[inline(always)]
    pub fn after(self, square: usize, way: usize) -> usize {
        square.wrapping_add_signed(((self.0 >> (16 * way)) as i16).into())
    }
}

//! How fast play goes.

use std::time::Duration;

/// Steps a second: 1, 2, 5, 10, 20, 50 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed(pub(crate) u64);

impl Speed {
    pub(super) const DEFAULT: Self = Self(2);
    /// Faster play takes more steps a frame, not more frames.
    const MOST_FRAMES: u64 = 25;

    fn all() -> impl Iterator<Item = Self> {
        (0..18).flat_map(|power| [1, 2, 5].map(|digit| Self(digit * 10_u64.pow(power))))
    }

    /// The next speed up, unless this one does all `steps` in a second already.
    pub(super) fn faster(self, steps: u64) -> Self {
        Self::all()
            .find(|&speed| speed > self && self.0 < steps)
            .unwrap_or(self)
    }

    /// The next speed down that makes a difference to so many `steps`.
    pub(super) fn slower(self, steps: u64) -> Self {
        Self::all()
            .filter(|&speed| speed < self && speed.0 <= steps)
            .last()
            .unwrap_or(Self(1))
    }

    pub(crate) fn interval(self) -> Duration {
        Duration::from_secs(1) / self.0.min(Self::MOST_FRAMES) as u32
    }

    pub(super) fn steps_per_frame(self) -> u64 {
        self.0.div_ceil(Self::MOST_FRAMES)
    }
}

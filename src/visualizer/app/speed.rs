//! How fast play goes.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Speed {
    pub(crate) steps_a_second: u64,
}

impl Speed {
    pub(super) const DEFAULT: Self = Self::new(2);
    /// Faster play takes more steps a frame, not more frames.
    const MOST_FRAMES: u64 = 25;

    pub(super) const fn new(steps_a_second: u64) -> Self {
        Self { steps_a_second }
    }

    /// 1, 2, 5, 10, 20, 50 and so on.
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for power in 0..18 {
            for digit in [1, 2, 5] {
                all.push(Self::new(digit * 10_u64.pow(power)));
            }
        }
        all
    }

    /// The next speed up, unless this one does all `steps` in a second already.
    pub(super) fn faster(self, steps: u64) -> Self {
        if self.steps_a_second >= steps {
            return self;
        }
        let faster = Self::all().into_iter().find(|&speed| speed > self);
        faster.unwrap_or(self)
    }

    /// The next speed down that makes a difference to so many `steps`.
    pub(super) fn slower(self, steps: u64) -> Self {
        let mut slower = Self::new(1);
        for speed in Self::all() {
            if speed < self && speed.steps_a_second <= steps {
                slower = speed;
            }
        }
        slower
    }

    /// The time from one frame of play to the next.
    pub(crate) fn interval(self) -> Duration {
        let frames = self.steps_a_second.min(Self::MOST_FRAMES);
        Duration::from_secs(1) / frames as u32
    }

    pub(super) fn steps_per_frame(self) -> u64 {
        self.steps_a_second.div_ceil(Self::MOST_FRAMES)
    }
}

//! How far the newest number has travelled on its way to its cell.
//!
//! This is only a way of drawing. The step has been taken already, so a key never waits for it.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Animation {
    /// It is zero while nothing moves.
    time_left: Duration,
}

impl Animation {
    pub(super) const LENGTH: Duration = Duration::from_millis(300);

    pub(super) fn start(&mut self) {
        self.time_left = Self::LENGTH;
    }

    pub(crate) fn stop(&mut self) {
        self.time_left = Duration::ZERO;
    }

    pub(crate) fn let_time_pass(&mut self, time: Duration) {
        self.time_left = self.time_left.saturating_sub(time);
    }

    pub(crate) fn is_running(self) -> bool {
        !self.time_left.is_zero()
    }

    /// From 0 as the number sets out, up to 1. `None` while nothing moves.
    pub(crate) fn progress(self) -> Option<f64> {
        if !self.is_running() {
            return None;
        }
        Some(1.0 - self.time_left.div_duration_f64(Self::LENGTH))
    }
}

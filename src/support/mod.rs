//! Small helpers that know nothing of any method.

pub(crate) mod exit;
pub(crate) mod parallel;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod text;

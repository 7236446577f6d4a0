//! Following a run of the student's own program.

use super::failing::FailingProgram;
use super::findings::Followed;

pub(super) fn follow(_program: &FailingProgram) -> Followed {
    Followed::default()
}

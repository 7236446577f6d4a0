//! A candidate is a right program with one slip made in it.
//!
//! It is kept as the few edits that the slip makes, so that the edits of two candidates can be
//! combined, and so that a sentence can tell what was changed.

use std::sync::LazyLock;

use super::change::{self, StatementEdit};
use super::slips::Slip;
use crate::method::Orientation;
use crate::pseudocode::{
    Base, Instruction, Printing, Program, ProgramStyle, Purpose, Statement, Storage,
};

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) slip: &'static Slip,
    pub(super) orientation: Orientation,
    pub(super) style: ProgramStyle,
    pub(super) edits: Vec<StatementEdit>,
}

impl Candidate {
    /// Every way of making `slip`, in every style of program.
    pub(super) fn all(slip: &'static Slip, orientation: Orientation) -> Vec<Self> {
        let mut candidates = Vec::new();
        for style in ProgramStyle::ALL {
            let originals = change::originals(right_program(orientation, style), slip.purpose);
            for edits in change::variants(slip.change, &originals, orientation.diagonal()) {
                candidates.push(Self {
                    slip,
                    orientation,
                    style,
                    edits,
                });
            }
        }
        candidates
    }

    pub(super) fn program(&self) -> Program {
        let mut program = right_program(self.orientation, self.style).to_vec();
        self.apply_to(&mut program);
        program
    }

    pub(super) fn apply_to(&self, program: &mut [Statement]) {
        for edit in &self.edits {
            program[edit.index].instruction = edit.instruction;
        }
    }

    /// Whether one program can have both slips: they are for one style, and for other statements.
    pub(super) fn goes_with(&self, other: &Self) -> bool {
        self.style == other.style && !other.edits.iter().any(|edit| self.edits_at(edit.index))
    }

    fn edits_at(&self, index: usize) -> bool {
        self.edits.iter().any(|edit| edit.index == index)
    }

    /// People seldom write `r = -1`, so a slip that needs it is the less likely one.
    pub(super) fn writes_a_negative_index(&self) -> bool {
        self.edits.iter().any(|edit| match edit.instruction {
            Instruction::Then(_, value) => value.base == Base::Zero && value.plus < 0,
            _ => false,
        })
    }
}

/// The whole right program, from making the array to printing it.
pub(super) fn right_program(orientation: Orientation, style: ProgramStyle) -> &'static [Statement] {
    // Every candidate starts from one of these, so they are written only once.
    static PROGRAMS: LazyLock<Vec<Vec<Program>>> =
        LazyLock::new(|| Orientation::ALL.into_iter().map(in_every_style).collect());
    &PROGRAMS[orientation as usize][style as usize]
}

fn in_every_style(orientation: Orientation) -> Vec<Program> {
    let mut programs = Vec::new();
    for style in ProgramStyle::ALL {
        let declare = Statement {
            purpose: Purpose::Array,
            instruction: Instruction::Declare(Storage::Cleared),
        };
        let walk = style.program(orientation.outward(), orientation.sideways());
        let print = Statement {
            purpose: Purpose::Print,
            instruction: Instruction::Print(Printing::AsStored),
        };
        programs.push([vec![declare], walk, vec![print]].concat());
    }
    programs
}

//! Every program that one slip makes of a right one, and an index of what they print.
//!
//! The candidates are the same at every order, so they are made once for each orientation. When
//! many squares of one small order are checked, what each candidate prints is worked out once too.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::change::{Edits, variants};
use super::memory::Layout;
use super::slips::{SLIPS, Slip};
use super::trial::Trials;
use crate::method::Orientation;
use crate::pseudocode::{
    Base, Instruction, Printing, Program, ProgramStyle, Purpose, Statement, Storage, Value,
};

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) slip: &'static Slip,
    pub(super) shape: ProgramStyle,
    pub(super) edits: Edits,
}

impl Candidate {
    /// People seldom write `-1` for an index, so a slip that needs it is the less likely one.
    pub(super) fn writes_a_negative_index(&self) -> bool {
        let is_negative = |value: &Value| value.base == Base::Zero && value.plus < 0;
        self.edits
            .iter()
            .any(|(_, clause)| matches!(clause, Instruction::Then(_, value) if is_negative(value)))
    }
}

/// The right programs of one orientation, and their slips in the order of the table.
pub(super) struct Family {
    right: [Program; ProgramStyle::ALL.len()],
    pub(super) candidates: Vec<Candidate>,
}

impl Family {
    pub(super) fn of(method: Orientation) -> &'static Self {
        static FAMILIES: [OnceLock<Family>; Orientation::ALL.len()] =
            [const { OnceLock::new() }; Orientation::ALL.len()];
        FAMILIES[method as usize].get_or_init(|| Self::new(method))
    }

    fn new(method: Orientation) -> Self {
        let right = ProgramStyle::ALL.map(|shape| {
            let declare = Statement {
                job: Purpose::Array,
                clause: Instruction::Declare(Storage::Cleared),
            };
            let print = Statement {
                job: Purpose::Print,
                clause: Instruction::Print(Printing::AsStored),
            };
            [
                vec![declare],
                shape.program(method.outward(), method.sideways()),
                vec![print],
            ]
            .concat()
        });
        let mut candidates = Vec::new();
        for slip in SLIPS {
            for (shape, program) in ProgramStyle::ALL.into_iter().zip(&right) {
                let all = variants(slip.change, slip.job, program, method);
                candidates.extend(
                    all.into_iter()
                        .map(|edits| Candidate { slip, shape, edits }),
                );
            }
        }
        Self { right, candidates }
    }

    pub(super) fn right(&self, shape: ProgramStyle) -> &Program {
        &self.right[shape as usize]
    }

    /// The program with these slips, which are all for one shape.
    pub(super) fn slipped(&self, shape: ProgramStyle, slips: &[&Candidate]) -> Program {
        let mut program = self.right(shape).clone();
        for &(index, clause) in slips.iter().flat_map(|slip| &slip.edits) {
            program[index].clause = clause;
        }
        program
    }
}

/// For the fingerprint of a square, the orientation and index of each candidate that prints it.
type Catalogue = HashMap<u64, Vec<(Orientation, usize)>>;

/// A catalogue takes about as long to make as so many searches without one.
const SEARCHES_PER_CATALOGUE: usize = 12;
const LARGEST_CATALOGUED: usize = 15;

/// The only candidates that can print `actual`, or `None` if that is not known and all must be
/// tried. This is a fast path for files of many squares, and never changes what is found.
pub(super) fn shortlist(n: usize, actual: &[i64]) -> Option<&'static [(Orientation, usize)]> {
    static SEARCHES: [AtomicUsize; LARGEST_CATALOGUED + 1] =
        [const { AtomicUsize::new(0) }; LARGEST_CATALOGUED + 1];
    static CATALOGUES: [OnceLock<Catalogue>; LARGEST_CATALOGUED + 1] =
        [const { OnceLock::new() }; LARGEST_CATALOGUED + 1];
    if SEARCHES.get(n)?.fetch_add(1, Ordering::Relaxed) < SEARCHES_PER_CATALOGUE {
        return None;
    }
    let catalogue = CATALOGUES[n].get_or_init(|| catalogue(n));
    Some(
        catalogue
            .get(&fingerprint(actual.chunks(n)))
            .map_or(&[], Vec::as_slice),
    )
}

fn catalogue(n: usize) -> Catalogue {
    let (mut catalogue, mut trials) = (Catalogue::new(), Trials::of_order(n, usize::MAX));
    for method in Orientation::ALL {
        let family = Family::of(method);
        for (index, candidate) in family.candidates.iter().enumerate() {
            let program = family.slipped(candidate.shape, &[candidate]);
            for layout in Layout::ALL {
                if trials.run(&program, layout).is_ok() {
                    let listed = catalogue
                        .entry(fingerprint(trials.memory.rows()))
                        .or_default();
                    listed.extend(
                        (listed.last() != Some(&(method, index))).then_some((method, index)),
                    );
                }
                if !trials.memory.has_strayed {
                    break;
                }
            }
        }
    }
    catalogue
}

fn fingerprint<'a>(rows: impl Iterator<Item = &'a [i64]>) -> u64 {
    let mut hasher = DefaultHasher::new();
    rows.for_each(|row| row.hash(&mut hasher));
    hasher.finish()
}

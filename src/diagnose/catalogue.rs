//! What every candidate prints at one small order, for files of many squares.
//!
//! Searching runs thousands of programs for each wrong square. Once a few squares of one order have
//! been searched, it is quicker to run every candidate to its end, once, and to look the other
//! squares up. This never changes what is found.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::candidates::Candidate;
use super::memory::{ArrayLayout, Memory};
use super::slips::SLIPS;
use crate::method::Orientation;
use crate::pseudocode::Machine;

/// A catalogue takes about as long to make as so many searches without one.
const SEARCHES_PER_CATALOGUE: usize = 40;
const LARGEST_CATALOGUED: usize = 15;

/// For each order, how often it has been searched, and its catalogue.
static SEARCHES: [AtomicUsize; LARGEST_CATALOGUED + 1] =
    [const { AtomicUsize::new(0) }; LARGEST_CATALOGUED + 1];
static CATALOGUES: [OnceLock<Catalogue>; LARGEST_CATALOGUED + 1] =
    [const { OnceLock::new() }; LARGEST_CATALOGUED + 1];

#[derive(Default)]
pub(super) struct Catalogue {
    /// The key is the hash of a printed square, which takes far less room than the square.
    candidates: HashMap<u64, Vec<Candidate>>,
    hasher: RandomState,
}

impl Catalogue {
    /// Counts a search at order `n`, and gives that order's catalogue if it is worth having by now.
    pub(super) fn for_search(n: usize) -> Option<&'static Self> {
        if n > LARGEST_CATALOGUED {
            return None;
        }
        let earlier_searches = SEARCHES[n].fetch_add(1, Ordering::Relaxed);
        if earlier_searches < SEARCHES_PER_CATALOGUE {
            return None;
        }
        Some(CATALOGUES[n].get_or_init(|| Self::new(n)))
    }

    /// The only candidates that can print these numbers, in the order of the table of slips.
    pub(super) fn look_up(&self, numbers: &[i64]) -> &[Candidate] {
        match self.candidates.get(&self.hasher.hash_one(numbers)) {
            Some(candidates) => candidates,
            None => &[],
        }
    }

    fn new(n: usize) -> Self {
        let mut catalogue = Self::default();
        let mut memory = Memory::new(n);
        for orientation in Orientation::ALL {
            for slip in SLIPS {
                for candidate in Candidate::all(slip, orientation) {
                    catalogue.add(&candidate, n, &mut memory);
                }
            }
        }
        catalogue
    }

    /// Files the candidate under each square that it prints. There may be one for each layout, or
    /// none if it always crashes.
    fn add(&mut self, candidate: &Candidate, n: usize, memory: &mut Memory) {
        let program = candidate.program();
        let mut filed_under = Vec::new();
        for layout in ArrayLayout::ALL {
            memory.reset(&program, layout);
            let has_finished = Machine::new(&program, n).run(memory).is_ok();
            if has_finished {
                let key = self.hasher.hash_one(memory.printed());
                if !filed_under.contains(&key) {
                    filed_under.push(key);
                    let with_this_key = self.candidates.entry(key).or_default();
                    with_this_key.push(candidate.clone());
                }
            }
            // The layouts differ only in where a bad index lands. Without one, all end like this.
            if !memory.has_strayed() {
                break;
            }
        }
    }
}

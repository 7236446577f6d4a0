//! Making the copy of a program that logs what it does, and running it.
//!
//! An expression is wrapped in a call that logs its value and gives it back, so `row = n - 1`
//! becomes `MS_VALUE(7, row = n - 1)`. Text is only added, and only within lines, so each line keeps
//! its number. The functions that are called are in `assets/follow`.
//!
//! `instrument` finds the program's variables, and then takes a `prober` through each file. The
//! prober's work is shared among `conditions`, `assignments` and `elements`. What it has wrapped is
//! listed as `probes`, which give the log its meaning.

mod assignments;
mod conditions;
mod declarations;
mod elements;
mod instrument;
mod parsed_file;
mod prober;
mod probes;
mod python_variables;
mod running;
mod shapes;
mod subscripts;
mod variables;
mod wrapping;

pub(super) use self::instrument::instrument;
pub(super) use self::parsed_file::SourceSpan;
pub(super) use self::probes::{Element, Probe, ProbeId, ProbeKind, ProbeMap, Update};
pub(super) use self::running::{CopyRun, MOST_EVENTS, Runnable, Unfollowable};
pub(super) use self::variables::{Holding, LoggedVariable, VariableId};

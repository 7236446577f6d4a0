//! How a run ended, if not by itself: the loop that it was stuck in, or the line of its crash.

use itertools::Itertools;
use regex::{Captures, regex};

use super::blame::mentions;
use super::event::{Event, Trace};
use super::probe::{Action, is_print};
use super::quote::code;
use crate::lab::findings::{Fact, Finding, Mark, Remark, SourceLine};
use crate::lab::project::Project;
use crate::lab::syntax::java::JavaNames;
use crate::lab::syntax::{Kind, Language, Node, SourceFile};

/// A loop that has gone round less often may only be slow.
const FEWEST_ROUNDS: usize = 10;

fn second_half<'a>(trace: &'a Trace) -> impl Iterator<Item = Event<'a>> {
    trace.between(trace.len() / 2..trace.len())
}

/// The last test of a loop that stayed true, with the same values, through the second half of the
/// trace. Unless the program `walks`, it may be searching, so its last two rounds must be alike in all.
pub(super) fn stuck_loop<'a>(trace: &'a Trace, walks: bool) -> Option<Event<'a>> {
    let tests = second_half(trace).filter(|event| event.is_test_of_a_loop());
    let mut loops = tests.into_group_map_by(|test| test.probe());
    let values = |test: &Event| test.reads().into_iter().map(Event::whole).collect_vec();
    loops.retain(|_, tests| tests.len() >= FEWEST_ROUNDS && tests.iter().all(|it| it.is_true()));
    loops.retain(|_, tests| tests.iter().map(values).all_equal());
    // A loop inside it may also be true each time, if it is left by `break`.
    let tests = loops
        .values()
        .min_by_key(|tests| (tests.len(), tests[0].probe()))?;
    let [.., first, second, last] = tests[..] else {
        return None;
    };
    let logged = |event: Event| (event.probe(), event.whole());
    let round = |from: Event, to: Event| trace.between(from.id..to.id).map(logged);
    let are_alike = round(first, second).eq(round(second, last));
    if walks || are_alike { Some(last) } else { None }
}

/// The loop, if nothing in it could end it, and then a line such as `number++` that stands outside it.
pub(super) fn about_a_stuck_loop(test: Event) -> Vec<Finding> {
    let reads = test.reads();
    let unchanged = reads.iter().map(|read| read.name()).unique().collect();
    let calls = test.node().descendants().any(|it| it.kind() == Kind::Call);
    if calls || reads.is_empty() || may_change(test) {
        return Vec::new();
    }
    let mut findings = vec![test.finding(Fact::StuckLoop(unchanged))];
    for (node, assign) in test.trace.skipped_among(second_half(test.trace)) {
        let counts = assign.operator != "=" || mentions(assign.formula, assign.target);
        let is_tested = reads.iter().any(|read| read.variable() == assign.variable);
        // It is the very next statement, as it is when braces or an indent are missing.
        let next = test.tested().and_then(|statement| statement.next_sibling());
        if counts && is_tested && next.is_some_and(|next| node.parent() == Some(next)) {
            let mark = test.trace.names.mark(node, Remark::NotRun);
            findings.push(Finding::new(Fact::CountsOutside(code(node)), vec![mark]));
        }
    }
    findings
}

/// Whether a line of the loop, or of another function, sets what its `test` reads. Then the loop is
/// right, and it is something in its rounds that keeps it going.
fn may_change(test: Event) -> bool {
    let names = test.trace.names;
    let function = test.node().enclosing(Kind::Function);
    let may_run = |name: Node| test.governs(name) || name.enclosing(Kind::Function) != function;
    let parts = test.node().descendants();
    let variables = parts.filter_map(|part| names.variables.meant_by(part));
    let mut uses = variables.flat_map(|variable| names.uses_of(variable));
    uses.any(|&name| name.is_target() && may_run(name))
}

/// The line at which Java or Python stopped the program, by what it printed.
pub(super) fn diagnostic_in(output: &str, project: &Project) -> Option<Finding> {
    let own = |frame: Captures| own_line(project, &frame[1], frame[2].parse().ok()?);
    if project.language == Language::Python {
        // Python lists the innermost call last, and the error after it.
        let frames = regex!(r#"File "([^"]+)", line ([0-9]+)"#).captures_iter(output);
        let fact = Fact::Crash(output.trim_end().lines().last()?.into());
        return Some(Finding::new(fact, vec![frames.filter_map(own).last()?]));
    }
    let (_, report) = output.split_once("Exception in thread")?;
    let mut frames = regex!(r"at [^ (]+\(([^():]+):([0-9]+)\)").captures_iter(report);
    let fact = Fact::Crash(report.lines().next()?.into());
    Some(Finding::new(fact, vec![frames.find_map(own)?]))
}

/// C and C++ name no line. But if the last thing that they logged is an index, they crashed as they
/// used it. That follows only if its element would have been logged next.
pub(super) fn crash_at(last: Event) -> Option<Finding> {
    let has_a_user = last.trace.probes[last.probe()].user.is_some();
    if !has_a_user || !matches!(last.action(), Action::Index | Action::Size) {
        return None;
    }
    let mut around = last.node().ancestors();
    let element = around.find(|outer| outer.element().is_some())?;
    let mark = last.trace.names.point_at(element);
    Some(Finding::new(Fact::BadMemory(code(element)), vec![mark]))
}

/// `if (file == NULL) puts("No file.");`, in a run that has no file and crashes.
pub(super) fn unheeded_test(trace: &Trace) -> Option<Finding> {
    let is_a_choice = |test: &Event| test.tested().is_some_and(|it| it.kind() == Kind::If);
    let test = trace.events().rfind(is_a_choice)?;
    let prints = |statement: Node| statement.descendants().any(is_print);
    if !test.is_true() || !test.tested()?.body()?.statements().into_iter().all(prints) {
        return None;
    }
    Some(test.finding(Fact::GoesOnWithoutAFile))
}

/// The line of the project that a diagnostic names. `None` for a line of a library.
fn own_line(project: &Project, path: &str, line: usize) -> Option<Mark> {
    let path = format!("/{}", path.replace('\\', "/"));
    let is_meant = |file: &&SourceFile| {
        // A file of Java is built under the name of its public class, and named without its folder.
        let class = JavaNames::of(&file.text).public_class;
        let is_its_class = class.is_some_and(|class| path == format!("/{class}.java"));
        is_its_class || format!("/{}", file.name).ends_with(&path)
    };
    let file = project.files.iter().find(is_meant)?;
    Some(Mark {
        place: SourceLine {
            file: file.name.clone(),
            line,
        },
        line: file.text.lines().nth(line.checked_sub(1)?)?.into(),
        bytes: None,
        remark: Remark::None,
    })
}

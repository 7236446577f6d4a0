//! Slips that the parse shows. Like a compiler's warning, each says what the code does, and not that
//! this is why the program fails.

use std::iter::successors;
use std::ops::RangeInclusive;

use super::event::Trace;
use super::probe::Names;
use super::quote::code;
use crate::lab::findings::Lint;
use crate::lab::syntax::pattern::Pattern;
use crate::lab::syntax::{Holds, Kind, Language, Node};

/// The lints that a pattern is enough to find.
const BY_PATTERN: [(&str, Lint); 4] = [
    ("$a ^ 2", Lint::CaretForPower),
    ("$a = +$b", Lint::PlusAfterEquals),
    ("$x = $x++", Lint::StepUndone),
    ("$x = $x--", Lint::StepUndone),
];

/// The lints of the functions that were seen to run.
pub(super) fn lints_of_a_run<'a>(trace: &'a Trace) -> Vec<(Node<'a>, Lint)> {
    let mut lints = lints(trace.names);
    lints.retain(|(node, _)| {
        let function = node
            .enclosing(Kind::Function)
            .unwrap_or(node.source().root());
        trace
            .events()
            .any(|event| function.contains(event.subject()))
    });
    lints
}

fn lints<'a>(names: &Names<'a>) -> Vec<(Node<'a>, Lint)> {
    let mut lints = Vec::new();
    for node in names.project.nodes() {
        let lint = match node.kind() {
            Kind::Assignment if node.language() == Language::Python => unused_namesake(node, names),
            Kind::Assignment => assignment_in_a_test(node),
            Kind::Binary => odd_comparison(node),
            Kind::Name | Kind::Member => not_called(node, names).or(read_into_a_copy(node, names)),
            Kind::Declarator => unused_namesake(node, names),
            Kind::Return if ends_every_round(node) => Some(Lint::ReturnsInTheFirstRound),
            Kind::If | Kind::While => body_that_is_not_one(node).or(never_reached(node)),
            Kind::Statement if falls_through(node) => Some(Lint::FallsThrough),
            Kind::Statement => unused_result(node.operand(), names),
            Kind::For | Kind::ForEach => body_that_is_not_one(node).or(reused_counter(node)),
            _ => None,
        };
        lints.extend(lint.map(|lint| (node, lint)));
    }
    for (pattern, lint) in BY_PATTERN {
        let pattern = Pattern::new(pattern);
        for root in names.project.roots() {
            let matches = pattern.matches_under(root);
            lints.extend(matches.map(|found| (found.node, lint.clone())));
        }
    }
    lints
}

/// The lines of the statement that `node` is or is the test of, and of what seems to belong to it.
pub(super) fn lines_governed_by(node: Node) -> RangeInclusive<usize> {
    let tested = node.ancestors().find(|outer| outer.test() == Some(node));
    let mut last = tested.unwrap_or(node);
    if node.body().is_some() {
        last = node.next_sibling().unwrap_or(node);
    }
    node.line()..=last.line() + last.text().matches('\n').count()
}

/// `if (column = n)`, but not `if (file = fopen(name, "r"))`.
fn assignment_in_a_test(node: Node) -> Option<Lint> {
    let assignment = node.assignment()?;
    let is_a_test = node.ancestors().any(|outer| outer.test() == Some(node));
    if !is_a_test || assignment.operator != "=" || assignment.value.kind() == Kind::Call {
        return None;
    }
    let is_turned_round = assignment.value.operator() == "!";
    let meant = if is_turned_round { "!=" } else { "==" };
    Some(Lint::AssignsInATest(meant))
}

/// `column == 0;`, or `a == b == c`, which only Python takes as it is meant.
fn odd_comparison(node: Node) -> Option<Lint> {
    let (left, _) = node.sides()?;
    match (left.operator(), node.operator()) {
        (_, "==") if node.parent()?.kind() == Kind::Statement => Some(Lint::UnusedComparison),
        _ if node.language() == Language::Python => None,
        ("==" | "!=", "==" | "!=") | ("<" | "<=", "<" | "<=") => Some(Lint::ChainedComparison),
        _ => None,
    }
}

/// `if (is_magic)`, where that is a function.
fn not_called<'a>(name: Node<'a>, names: &Names<'a>) -> Option<Lint> {
    if !name.stands_alone() || !names.is_a_function(name) {
        return None;
    }
    Some(Lint::NotCalled(name.text().into()))
}

/// `scanf("%d", n)`
fn read_into_a_copy<'a>(name: Node<'a>, names: &Names<'a>) -> Option<Lint> {
    let call = name.ancestors().nth(1)?;
    let is_given = call.name().ends_with("scanf") && call.arguments().contains(&name);
    if !is_given || names.variables.meant_by(name)?.holds() != Holds::Whole {
        return None;
    }
    Some(Lint::ReadsIntoACopy(name.text().into()))
}

/// Whether it is an assignment or a step that ends a `case`, with another case after it.
fn falls_through(statement: Node) -> bool {
    let is_followed = |case: Node| case.kind() == Kind::Case && case.next_sibling().is_some();
    statement.next_sibling().is_none()
        && statement.parent().is_some_and(is_followed)
        && statement.descendants().any(Node::is_target)
}

/// `next(row, column);`, the only call of a function that does nothing but work out what it returns.
fn unused_result<'a>(call: Option<Node<'a>>, names: &Names<'a>) -> Option<Lint> {
    let function = names.function_called_by(call?)?;
    let is_its_own = |target: Node<'a>| {
        let array = target.element().map(|element| element.array);
        let variable = names.variables.meant_by(array.unwrap_or(target));
        variable.is_some_and(|it| {
            let is_a_copy = array.is_none() && matches!(it.holds(), Holds::Whole | Holds::Anything);
            !it.is_shared() && (is_a_copy || !it.is_parameter())
        })
    };
    let has_an_effect = |part: Node<'a>| match part.operand() {
        Some(done) if part.kind() == Kind::Statement => {
            !matches!(done.kind(), Kind::Assignment | Kind::Step | Kind::Text)
        }
        _ => part.is_target() && part.kind() != Kind::List && !is_its_own(part),
    };
    let gives_a_value = |part: Node| part.kind() == Kind::Return && part.operand().is_some();
    let is_pure = !function.descendants().any(has_an_effect);
    let calls_it = |&node: &Node<'a>| names.function_called_by(node) == Some(function);
    let calls = names.project.nodes().filter(calls_it);
    if !is_pure || !function.descendants().any(gives_a_value) || calls.count() > 1 {
        return None;
    }
    Some(Lint::ResultUnused(function.name().into()))
}

/// `if (row < 0) { ... } else if (row < 0 && column == n)`
fn never_reached(statement: Node) -> Option<Lint> {
    let test = statement.test()?;
    let (left, right) = test.sides()?;
    if !matches!(test.operator(), "&&" | "and") {
        return None;
    }
    let needed = [left, right].map(|side| code(side.without_parentheses()));
    let is_before = |earlier: &Node| {
        let mut later = successors(earlier.otherwise(), |branch| branch.otherwise());
        later.any(|branch| branch == statement)
    };
    let around = statement.ancestors().flat_map(Node::children);
    let earlier = around.filter(is_before).filter_map(Node::test);
    let taken = earlier.map(code).find(|test| needed.contains(test))?;
    Some(Lint::NeverReached(taken))
}

/// `if (row < 0);`, or two lines that are indented under an `if` without braces.
fn body_that_is_not_one(node: Node) -> Option<Lint> {
    let body = node.body()?;
    let next = node.next_sibling()?;
    let is_indented = next.column() > node.column() && next.line() > body.line();
    let is_in_line = next.column() == body.column() && next.line() == body.line() + 1;
    if body.kind() == Kind::Block || node.otherwise().is_some() {
        None
    } else if body.text() == ";"
        && (is_indented || next.kind() == Kind::Block || node.kind() == Kind::If)
    {
        Some(Lint::EmptyBody)
    } else if is_indented && is_in_line {
        Some(Lint::MissingBraces)
    } else {
        None
    }
}

/// `for (i = 0; i < n; i++) for (j = 0; j < n; i++)`
fn reused_counter(inner: Node) -> Option<Lint> {
    let counter = counter_of(inner)?;
    let mut outer_counters = inner.loops_around().into_iter().filter_map(counter_of);
    outer_counters.find(|&outer| outer == counter && counter != "_")?;
    Some(Lint::CounterReused(counter.into()))
}

fn counter_of(statement: Node<'_>) -> Option<&str> {
    // The loop of a comprehension has no body, and a counter of its own.
    statement.body()?;
    let mut parts = statement.children().into_iter();
    let step = parts.find(|part| part.kind() == Kind::Step);
    let item = statement.item_and_items().map(|(item, _)| item);
    Some(item.or(step.and_then(Node::operand))?.text())
}

/// ```text
/// for column in columns:
///     if sum(column) != target:
///         return False
///     return True
/// ```
fn ends_every_round(exit: Node) -> bool {
    let Some(&around) = exit.loops_around().first() else {
        return false;
    };
    let is_a_return = |part: &Node| part.kind() == Kind::Return;
    around.kind() != Kind::While
        && around.body().is_some_and(always_returns)
        && around.descendants().filter(is_a_return).last() == Some(exit)
        && around.descendants().all(|it| it.kind() != Kind::Continue)
}

fn always_returns(branch: Node) -> bool {
    let Some(last) = branch.statements().pop() else {
        return false;
    };
    let mut branches = [last.body(), last.otherwise()].into_iter();
    match last.kind() {
        Kind::If => branches.all(|branch| branch.is_some_and(always_returns)),
        kind => kind == Kind::Return,
    }
}

/// `int[][] cells = new int[n][n];` in a constructor, where the field of that name was meant. In
/// Python it is an assignment that lacks its `global`.
fn unused_namesake<'a>(declarator: Node<'a>, names: &Names<'a>) -> Option<Lint> {
    let own = names.variables.meant_by(declarator.assignment()?.target)?;
    let other = names.variables.named(own.name(), own.scope)?;
    let is_read = names.uses_of(own).iter().any(|name| !name.is_target());
    if is_read
        || own.is_shared()
        || own.declared != declarator.assignment()?.target
        || names.uses_of(other).is_empty()
    {
        return None;
    }
    Some(Lint::UnusedNamesake(own.name().into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::project::Project;
    use crate::lab::syntax::{Source, SourceFile};

    #[test]
    fn each_lint_finds_its_slip_and_spares_what_is_meant() {
        let namesake = Lint::UnusedNamesake("a".into());
        for (slip, sound, lint) in [
            (
                "if (a = b) f();",
                "if (a = f()) f();",
                Lint::AssignsInATest("=="),
            ),
            (
                "if (a =! b) f();",
                "if (a != b) f();",
                Lint::AssignsInATest("!="),
            ),
            (
                "for (;; a++) for (;; a++) f();",
                "for (;; a++) for (;; b++) f();",
                Lint::CounterReused("a".into()),
            ),
            ("a == 0;", "b = a == 0;", Lint::UnusedComparison),
            (
                "f(a == b == 3);",
                "f((a == b) == 1);",
                Lint::ChainedComparison,
            ),
            ("if (a); f();", "while (f());\nf();", Lint::EmptyBody),
            (
                "if (a)\n  f();\n  g();",
                "if (a)\n  f();\ng();",
                Lint::MissingBraces,
            ),
            (
                "for (;;) { if (a) return 0; else return 1; }",
                "for (;;) { if (a) continue; return 1; }",
                Lint::ReturnsInTheFirstRound,
            ),
            (
                "if (a) { int a = 1; }",
                "if (a) { int a = 1; f(a); }",
                namesake,
            ),
            ("a = b ^ 2;", "a = b ^ a;", Lint::CaretForPower),
            ("a =+ b;", "a += b;", Lint::PlusAfterEquals),
            ("a = a++;", "a = b++;", Lint::StepUndone),
            (
                "scanf(\"%d\", a);",
                "char c[9]; scanf(\"%d %s\", &a, c);",
                Lint::ReadsIntoACopy("a".into()),
            ),
            (
                "if (a && twice) f();",
                "if (a && twice(b)) f(twice);",
                Lint::NotCalled("twice".into()),
            ),
            (
                "twice(a);",
                "twice(a); f(twice(a)); store(&a);",
                Lint::ResultUnused("twice".into()),
            ),
            (
                "switch (a) { case 1: b++; case 2: a++; }",
                "switch (a) { case 0: case 1: b++; break; case 2: a++; }",
                Lint::FallsThrough,
            ),
            (
                "if (a < 0) f(); else if (a > 9) f(); else if (a < 0 && b) f();",
                "if (a < 0) { if (a < 0 && b) f(); } else if (a < 0 || b) f();",
                Lint::NeverReached("a < 0".into()),
            ),
        ] {
            assert_eq!(lints_in(slip), [lint], "{slip}");
            assert_eq!(lints_in(sound), [], "{sound}");
        }
    }

    #[test]
    fn pythons_own_forms_are_found_and_spared() {
        for (slip, sound, lint) in [
            (
                "ok = 1\ndef f():\n ok = 0\nprint(ok)",
                "ok = 1\ndef f():\n global ok\n ok = 0\nprint(ok)",
                Lint::UnusedNamesake("ok".into()),
            ),
            (
                "class A:\n def up(s): pass\nA().up",
                "class A:\n @property\n def up(s): pass\nif A().up: pass",
                Lint::NotCalled("A().up".into()),
            ),
            (
                "if a: pass\nelif c: pass\nelif b and c: pass",
                "if a: pass\nelif b and c: pass\nelif c: pass",
                Lint::NeverReached("c".into()),
            ),
        ] {
            assert_eq!(lints_of(Language::Python, slip), [lint], "{slip}");
            assert_eq!(lints_of(Language::Python, sound), [], "{sound}");
        }
    }

    fn lints_in(body: &str) -> Vec<Lint> {
        let helpers = "int twice(int k) { k *= 2; return k; } int store(int *k) { return *k = 0; }";
        lints_of(
            Language::C,
            &format!("{helpers}\nint run(int a, int b) {{\n{body}\n}}"),
        )
    }

    fn lints_of(language: Language, text: &str) -> Vec<Lint> {
        let file = SourceFile {
            name: "lab".into(),
            text: Source::new(language, text),
            is_included: false,
        };
        let project = Project::of(language, vec![file]);
        lints(&Names::of(&project))
            .into_iter()
            .map(|(_, lint)| lint)
            .collect()
    }
}

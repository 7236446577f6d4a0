//! Slips in an operator: its neighbour was meant, or it does not do what it does in mathematics.

use super::grammar::{Assignment, Operation, is_loop, is_simple_statement, loop_around};
use super::view::CodeView;
use super::{COMMON, Offers, RARE, SURE, UNCOMMON};
use crate::lab::source::syntax::{Node, ancestors, children};

/// An operator that is written for another.
struct MixUp {
    written: &'static str,
    meant: &'static str,
    doubt: usize,
    why: &'static str,
}

const fn mix_up(
    written: &'static str,
    meant: &'static str,
    doubt: usize,
    why: &'static str,
) -> MixUp {
    MixUp {
        written,
        meant,
        doubt,
        why,
    }
}

const EDGE: &str = "The test is off by one";
const OPPOSITE: &str = "The test is the wrong way round";
const DIRECTION: &str = "This goes the wrong way";
const JOINING: &str = "The tests are joined in the wrong way";
const ARITHMETIC: &str = "This is the wrong operation";
const ADDING: &str = "The value has to be added to what is there";
const SETTING: &str = "The value has to replace what is there";

const MIX_UPS: &[MixUp] = &[
    mix_up("<", "<=", COMMON, EDGE),
    mix_up("<=", "<", COMMON - 1, EDGE),
    mix_up(">", ">=", COMMON - 1, EDGE),
    mix_up(">=", ">", COMMON, EDGE),
    mix_up("==", "!=", COMMON, OPPOSITE),
    mix_up("!=", "==", COMMON, OPPOSITE),
    mix_up("<", ">", UNCOMMON, OPPOSITE),
    mix_up(">", "<", UNCOMMON, OPPOSITE),
    mix_up("<=", ">=", UNCOMMON, OPPOSITE),
    mix_up(">=", "<=", UNCOMMON, OPPOSITE),
    mix_up("<", ">=", RARE, OPPOSITE),
    mix_up(">", "<=", RARE, OPPOSITE),
    mix_up("==", "<", UNCOMMON, EDGE),
    mix_up("==", ">", UNCOMMON, EDGE),
    mix_up("==", ">=", RARE, EDGE),
    mix_up("==", "<=", RARE, EDGE),
    mix_up("!=", "<=", RARE, EDGE),
    mix_up("<", "!=", RARE, "The test misses a case"),
    mix_up(">", "!=", UNCOMMON, "The test misses a case"),
    mix_up("&&", "||", COMMON, JOINING),
    mix_up("||", "&&", COMMON, JOINING),
    mix_up("and", "or", COMMON, JOINING),
    mix_up("or", "and", COMMON, JOINING),
    mix_up("&", "and", COMMON, JOINING),
    mix_up("|", "or", COMMON, JOINING),
    mix_up(
        "is",
        "==",
        COMMON,
        "`is` asks for the same object, and not for the same value",
    ),
    mix_up("+", "-", COMMON + 1, DIRECTION),
    mix_up("-", "+", COMMON + 1, DIRECTION),
    mix_up("++", "--", COMMON + 1, DIRECTION),
    mix_up("--", "++", COMMON + 1, DIRECTION),
    mix_up("+=", "-=", COMMON + 1, DIRECTION),
    mix_up("-=", "+=", COMMON + 1, DIRECTION),
    mix_up("/", "%", UNCOMMON, ARITHMETIC),
    mix_up("//", "%", UNCOMMON, ARITHMETIC),
    mix_up("%", "/", UNCOMMON, ARITHMETIC),
    mix_up("%", "//", UNCOMMON, ARITHMETIC),
    mix_up("*", "**", UNCOMMON, ARITHMETIC),
    mix_up("*", "+", RARE, ARITHMETIC),
    mix_up("+", "*", RARE, ARITHMETIC),
    mix_up("=", "+=", UNCOMMON, ADDING),
    mix_up(
        "=",
        "-=",
        RARE + 1,
        "The value has to be taken from what is there",
    ),
    mix_up("+=", "=", UNCOMMON, SETTING),
];

const ONLY_IN_PYTHON: [&str; 4] = ["and", "or", "//", "**"];

pub(super) fn neighbouring_operator(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(operator) = operator_of(code, node) else {
        return;
    };
    let is_in_header = node.parent().is_some_and(is_loop);
    for mix_up in MIX_UPS {
        let exists = code.is_python() || !ONLY_IN_PYTHON.contains(&mix_up.meant);
        if mix_up.written != operator.kind() || !exists {
            continue;
        }
        // A loop that counts the wrong way hardly runs at all, so its author has noticed.
        let is_far_fetched = is_in_header && mix_up.why != EDGE;
        let doubt = mix_up.doubt + if is_far_fetched { UNCOMMON } else { 0 };
        let why = format!(
            "{}: `{}` should be `{}`.",
            mix_up.why, mix_up.written, mix_up.meant
        );
        offers.replace(doubt, operator, mix_up.meant, why);
    }
}

/// Text that is joined by `+`, and a value that is set just once, are left alone.
fn operator_of<'a>(code: &CodeView, node: Node<'a>) -> Option<Node<'a>> {
    if node.kind() == "update_expression" {
        return node
            .children(&mut node.walk())
            .find(|child| !child.is_named());
    }
    if let Some(assignment) = Assignment::of(node) {
        loop_around(node)?;
        let is_a_list = code.text_of(assignment.target).contains(',');
        return if is_a_list {
            None
        } else {
            Some(assignment.operator)
        };
    }
    let operation = Operation::of(node)?;
    let joins_text = operation.sign() == "+" && code.text_of(node).contains(['"', '\'']);
    if joins_text {
        None
    } else {
        Some(operation.operator)
    }
}

/// `if (col = n)`, `col == 0;` and `sum =+ x`.
pub(super) fn assignment_for_comparison(code: &CodeView, node: Node, offers: &mut Offers) {
    let is_a_statement = node.parent().is_some_and(is_simple_statement);
    if let Some(operation) = Operation::of(node)
        && operation.sign() == "=="
        && is_a_statement
    {
        offers.replace(
            SURE,
            operation.operator,
            "=",
            "`==` only compares. To set a variable, write `=`.",
        );
    }
    let Some(assignment) = Assignment::of(node) else {
        return;
    };
    if assignment.sign() != "=" {
        return;
    }
    let is_in_a_test = ancestors(node).any(|outer| {
        let test = outer.child_by_field_name("condition");
        test.is_some_and(|test| test.byte_range().contains(&node.start_byte()))
    });
    if is_in_a_test {
        offers.replace(
            SURE,
            assignment.operator,
            "==",
            "`=` sets the variable. To compare, write `==`.",
        );
    }
    let target = code.text_of(assignment.target);
    let value = code.text_of(assignment.value);
    for sign in ["+", "-"] {
        if let Some(rest) = value.strip_prefix(sign) {
            let why = format!("`={sign}` only sets the variable. To change it, write `{sign}=`.");
            let doubt = if sign == "+" { SURE } else { COMMON };
            offers.replace(
                doubt,
                node,
                &format!("{target} {sign}= {}", rest.trim()),
                why,
            );
        }
    }
    if value == format!("{target}++") || value == format!("{target}--") {
        let why = format!("`{value}` gives the old value, and that is then put back.");
        offers.replace(SURE, node, value, why);
    }
}

/// `n / 2` in Python, and `round(n / 2)` or `ceil(n / 2.0)` anywhere.
pub(super) fn whole_division(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(division) = Operation::of(node).filter(|operation| operation.sign() == "/") else {
        return;
    };
    if let Some(call) = ancestors(node).nth(1) {
        let function = code.text_of(call).split('(').next().unwrap_or_default();
        if function.ends_with("round") || function.ends_with("ceil") {
            let sign = if code.is_python() { "//" } else { "/" };
            let divisor = code.text_of(division.right).trim_end_matches(".0");
            let whole = format!("{} {sign} {divisor}", code.text_of(division.left));
            let why = format!("`{function}` can round up. `{whole}` always rounds down.");
            offers.replace(SURE, call, &whole, why);
        }
    }
    if code.is_python() {
        let why = "`/` gives a fraction. For a whole number, divide with `//`.";
        offers.replace(SURE, division.operator, "//", why);
    }
}

/// `n ^ 2`, `n * 2` or a bare `n`, for the number of cells.
pub(super) fn power(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(operation) = Operation::of(node) else {
        return;
    };
    if operation.is_comparison() && code.sizes_at(node).contains(&code.text_of(operation.right)) {
        let size = code.text_of(operation.right);
        let why = format!("The square has `{size} * {size}` cells, and not `{size}`.");
        offers.replace(UNCOMMON, operation.right, &format!("{size} * {size}"), why);
    }
    if code.text_of(operation.right).starts_with('2') && ["^", "*"].contains(&operation.sign()) {
        // In `k <= n ^ 2` the comparison binds first, so the base is the last word before `^`.
        let left = code.text_of(operation.left);
        let base = left.rsplit([' ', '<', '=', '>']).next().unwrap_or(left);
        let rest = &code.text_of(operation.right)[1..];
        let why = format!(
            "`{base} {} 2` is not {base} squared. Write `{base} * {base}`.",
            operation.sign()
        );
        let doubt = if operation.sign() == "^" {
            SURE
        } else {
            COMMON
        };
        offers.replace(doubt, node, &format!("{left} * {base}{rest}"), why);
    }
}

/// `col + 1 % n`, and `a == b == c`.
pub(super) fn parentheses(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(outer) = Operation::of(node) else {
        return;
    };
    let sign = outer.sign();
    if let Some(inner) = Operation::of(outer.right)
        && ["+", "-"].contains(&sign)
        && ["%", "/", "//", "*"].contains(&inner.sign())
    {
        let sum = &code.text[node.start_byte()..inner.left.end_byte()];
        let rest = &code.text[inner.left.end_byte()..node.end_byte()];
        let why = format!(
            "`{}` is done before `{sign}`, so `{sum}` needs parentheses.",
            inner.sign()
        );
        let doubt = if inner.sign() == "*" { UNCOMMON } else { SURE };
        offers.replace(doubt, node, &format!("({sum}){rest}"), why);
    }
    let Some(inner) = Operation::of(outer.left) else {
        return;
    };
    let last_two = &code.text[inner.right.start_byte()..node.end_byte()];
    if inner.is_comparison() && outer.is_comparison() {
        let joint = if sign == "!=" { "||" } else { "&&" };
        let both = format!("{} {joint} {last_two}", code.text_of(outer.left));
        offers.replace(
            SURE,
            node,
            &both,
            "Comparisons cannot be chained: the second would compare a truth value.",
        );
    } else if ["%", "-", "/"].contains(&inner.sign()) && ["+", "-", "*"].contains(&sign) {
        let start = &code.text[node.start_byte()..inner.right.start_byte()];
        let why = format!("`{last_two}` has to be worked out first, so it needs parentheses.");
        offers.replace(RARE, node, &format!("{start}({last_two})"), why);
    }
}

/// `a[i][j] = k++` for `++k`, or the other way round.
pub(super) fn step_before_use(code: &CodeView, node: Node, offers: &mut Offers) {
    let is_value_used = node
        .parent()
        .is_some_and(|parent| !is_simple_statement(parent) && !is_loop(parent));
    if node.kind() != "update_expression" || !is_value_used {
        return;
    }
    let text = code.text_of(node);
    let name = text.trim_matches(['+', '-']);
    let sign = if text.contains("++") { "++" } else { "--" };
    if text.starts_with(sign) {
        let why =
            format!("`{text}` gives the value after the step, and the one before it is needed.");
        offers.replace(COMMON, node, &format!("{name}{sign}"), why);
    } else {
        let why =
            format!("`{text}` gives the value before the step, and the one after it is needed.");
        offers.replace(COMMON, node, &format!("{sign}{name}"), why);
    }
    let why = format!("`{text}` changes `{name}` itself, and only the value beside it is needed.");
    offers.replace(COMMON, node, &format!("{name} {} 1", &sign[..1]), why);
}

/// `true` for `false`, and a `!` too many or too few.
pub(super) fn opposite_truth(code: &CodeView, node: Node, offers: &mut Offers) {
    let text = code.text_of(node);
    let opposite = match text {
        "true" => "false",
        "false" => "true",
        "True" => "False",
        "False" => "True",
        _ => "",
    };
    if !opposite.is_empty() {
        offers.replace(
            COMMON,
            node,
            opposite,
            format!("This says the opposite of what is meant: `{text}` should be `{opposite}`."),
        );
    }
    let why = "The test is the wrong way round.";
    let not = if code.is_python() { "not " } else { "!" };
    if matches!(node.kind(), "unary_expression" | "not_operator")
        && let Some(positive) = text.strip_prefix(not)
    {
        offers.replace(UNCOMMON, node, positive, why);
    }
    let Some(mut test) = node.child_by_field_name("condition") else {
        return;
    };
    if matches!(test.kind(), "condition_clause" | "parenthesized_expression") {
        test = children(test).pop().unwrap_or(test);
    }
    if Operation::of(test).is_none()
        && Assignment::of(test).is_none()
        && !code.text_of(test).starts_with(not)
        && !is_loop(node)
    {
        offers.replace(UNCOMMON, test, &format!("{not}{}", code.text_of(test)), why);
    }
}

/// `magic = sum == target`, which forgets the lines before.
pub(super) fn keep_the_flag(code: &CodeView, node: Node, offers: &mut Offers) {
    let Some(assignment) = Assignment::of(node).filter(|assignment| assignment.sign() == "=")
    else {
        return;
    };
    let value = code.text_of(assignment.value);
    let is_a_call = matches!(
        assignment.value.kind(),
        "call" | "call_expression" | "method_invocation"
    );
    if value.contains("==")
        || (is_a_call && !code.is_number_variable(assignment.target) && value.contains(','))
    {
        let flag = code.text_of(assignment.target);
        let and = if code.is_python() { "and" } else { "&&" };
        let why = format!(
            "This overwrites `{flag}`, so a line that was found wrong earlier is forgotten."
        );
        offers.replace(
            COMMON,
            assignment.value,
            &format!("{flag} {and} {value}"),
            why,
        );
    }
}

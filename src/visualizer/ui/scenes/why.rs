//! Why the square is magic: the square beside its two digit squares, and the argument.
//!
//! Each number is n × q + t + 1, where q is its run and t its place in the run. A line's sum
//! depends only on the totals of its q and its t, and those are the same on every line.

use std::rc::Rc;

use ratatui::text::Span;

use crate::method::{RunAndPlace, Steps};
use crate::picture::{CellView, LineSum, LineSums, Picture, Role, Standing};
use crate::square::{Cell, Line, magic_constant};
use crate::support::text::{addition, capitalize, digits};
use crate::visualizer::app::scenes::{Point, Why};
use crate::visualizer::ui::theme::{STRONG, Theme};
use crate::visualizer::ui::view::{SquarePanel, View};
use crate::visualizer::ui::widgets::TextPanel;

/// Shown at the first point, where there is nothing earlier to look back on.
const OUTLINE: [&str; 3] = [
    "Each number splits into its run, q, and its place in that run, t.",
    "Every row and every column holds each q once, and each t once.",
    "The diagonals come to the same totals, so every line has the same sum.",
];

/// One of the three squares.
#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Numbers,
    Runs,
    Places,
}

pub(super) fn view(why: Why, theme: Theme) -> View<'static> {
    let sentence =
        |point: Point| TextPanel::new("Why", [Span::styled(words(why, point, theme), STRONG)]);
    let earlier = Point::ALL[..why.step]
        .iter()
        .map(|&point| format!("• {}", words(why, point, theme)));
    let square = |title: &str, layer: Layer| SquarePanel {
        has_labels: false,
        ..SquarePanel::new(title, picture(why, layer))
    };
    View {
        title: vec![
            "Why it is magic".into(),
            format!("order {}", why.square.order()),
            why.square.title(),
        ],
        position: format!("point {} of {}", why.step + 1, Point::ALL.len()),
        sentence: sentence(why.point()),
        other_sentences: Point::ALL.map(sentence).into(),
        squares: vec![
            square("Number", Layer::Numbers),
            square("Its run, q", Layer::Runs),
            square("Its place, t", Layer::Places),
        ],
        needs_all_squares: true,
        below: Some(match why.step {
            0 => TextPanel::new("What comes next", OUTLINE.map(|line| format!("• {line}"))),
            _ => TextPanel::new("Before that", earlier.rev()),
        }),
        ..View::default()
    }
}

fn value(why: Why, layer: Layer, cell: Cell) -> u64 {
    let RunAndPlace { run, place } = why.square.run_and_place(cell);
    match layer {
        Layer::Numbers => why.square.number_at(cell),
        Layer::Runs => run,
        Layer::Places => place,
    }
}

/// 0 + 1 + ... + (n − 1), which is the total of q, and of t, on every line.
fn digit_total(n: usize) -> i128 {
    n as i128 * (n as i128 - 1) / 2
}

fn picture(why: Why, layer: Layer) -> Picture<'static> {
    let (n, point) = (why.square.order(), why.point());
    let is_discussed = match point {
        Point::RunsInARow => layer != Layer::Places,
        Point::PlacesInARow => layer != Layer::Runs,
        _ => true,
    };
    let lit = why.line(point).filter(|_| is_discussed);
    let cell = move |cell: Cell| {
        let is_example = point == Point::Digits && cell == why.focus();
        let is_selected = is_example || lit.is_some_and(|line| line.contains(cell, n));
        let run = value(why, Layer::Runs, cell);
        CellView::new(
            value(why, layer, cell) as i64,
            Role::Run { run, is_selected },
        )
    };
    let target = if layer == Layer::Numbers {
        magic_constant(n)
    } else {
        digit_total(n)
    };
    let line = move |line: Line| LineSum {
        sum: target,
        standing: Standing::Incomplete,
        is_current: lit == Some(line),
    };
    Picture {
        order: n,
        widest: digits((n as u64).pow(2)),
        cell: Box::new(cell),
        sums: LineSums {
            target,
            widest: target.to_string().len(),
            line: Rc::new(line),
        },
        movement: None,
        exits: Vec::new(),
        focus: why.focus(),
        partner: None,
    }
}

fn words(why: Why, point: Point, theme: Theme) -> String {
    let n = why.square.order();
    let (last, cells, total, target) =
        (n - 1, (n as u64).pow(2), digit_total(n), magic_constant(n));
    let line = why.line(point).unwrap_or(Line::Row(0));
    let added = |layer: Layer| {
        let term = |position: usize| value(why, layer, line.cell(position, n)) as i64;
        format!("{} = {total}", addition(n, 9, term))
    };
    let (name, sum) = (
        line.with_direction(),
        format!("{n}×{total} + {total} + {n} = {target}"),
    );
    match point {
        Point::Runs => format!(
            "The walk places 1 to {cells} in {n} runs of {n} diagonal steps. Each run has a colour. Count the runs, q, and the places in a run, t, from 0 to {last}."
        ),
        Point::Digits => {
            let [number, q, t] = [Layer::Numbers, Layer::Runs, Layer::Places]
                .map(|layer| value(why, layer, why.focus()));
            format!(
                "Every number is {n}×q + t + 1. For example, {number} is in run {q} at place {t}, and {n}×{q} + {t} + 1 = {number}."
            )
        }
        Point::RunsInARow => format!(
            "Each step goes to a new row and a new column, so a run visits every row and column once. So {name} holds each q once: {}.",
            added(Layer::Runs)
        ),
        Point::PlacesInARow => format!(
            "Each run starts in a new row and a new column, as {n} is odd, and all step alike. So {name} holds each t once too: {}.",
            added(Layer::Places)
        ),
        Point::SumOfARow => format!(
            "To add up {name}, take {n} times the total of q, the total of t, and 1 for each cell: {sum}. Every row is the same."
        ),
        Point::SumOfAColumn => format!(
            "So is every column. In {name}, q gives {} and t gives {}, so it too has {sum}.",
            added(Layer::Runs),
            added(Layer::Places)
        ),
        Point::DiagonalAlongTheRuns => format!(
            "{} is the middle run. Its q gives {}, as before, and it holds each t once. So it has {sum}.",
            capitalize(&name),
            added(Layer::Runs)
        ),
        Point::DiagonalAcrossTheRuns => {
            let places = match n % 3 {
                0 => format!(
                    "As 3 divides {n}, a third of the t come three times each, but their average is the same"
                ),
                _ => "It holds each t once too".into(),
            };
            format!(
                "{} holds each q once. {places}: {}. So it has {sum}.",
                capitalize(&name),
                added(Layer::Places)
            )
        }
        Point::Formula => {
            let squared = theme.squared();
            format!(
                "At any odd order n, q and t each total n(n-1)/2 on every line. So every line has n × n(n-1)/2 + n(n-1)/2 + n, here {target}. That is n(n{squared}+1)/2."
            )
        }
    }
}

//! Orders 6, 10, 14 and so on: four Siamese quarters, then exchanges between upper and lower ones.
//!
//! With p = n / 2, the quarters hold the Siamese square of order p plus 0, p², 2p² and 3p². That
//! makes the columns right. An exchange stays in its column, and moves weight to the upper rows.
//!
//! The steps are one for each quarter, one that marks the cells, and one for each exchange.

use super::{Entry, Orientation, RuleLabel, Siamese, Step, StepKind, Steps, Travel};
use crate::pseudocode::CodeLine;
use crate::square::{Cell, Direction, Grid, Offset, Order, Place};

const MARKING_STEP: u64 = 5;
const QUARTERS: [&str; 4] = ["upper left", "lower right", "upper right", "lower left"];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strachey {
    quarter: Siamese,
}

impl Strachey {
    pub(crate) fn new(n: usize) -> Option<Self> {
        let order = Order::new(n as i64 / 2)
            .ok()
            .filter(|_| n > 2 && n.is_multiple_of(2))?;
        Some(Self {
            quarter: Siamese::new(Orientation::Siamese, order),
        })
    }

    /// The side of a quarter.
    pub(crate) fn p(self) -> usize {
        self.quarter.order.get()
    }

    /// How many columns on the left are exchanged. It is also the index of a quarter's middle row.
    pub(crate) fn k(self) -> usize {
        self.p() / 2
    }

    /// Which of `QUARTERS` a cell is in. Its numbers are so many times p² above the first's.
    pub(crate) fn quarter_of(self, cell: Cell) -> usize {
        [[0, 2], [3, 1]][usize::from(cell.row >= self.p())][usize::from(cell.column >= self.p())]
    }

    /// The cell at the same place in the quarter above or below.
    pub(crate) fn partner(self, cell: Cell) -> Cell {
        Cell::new(
            if cell.row < self.p() {
                cell.row + self.p()
            } else {
                cell.row - self.p()
            },
            cell.column,
        )
    }

    pub(crate) fn is_exchanged(self, cell: Cell) -> bool {
        self.place_in_row(cell).is_some()
    }

    /// Which of its row's exchanges a cell is in: k on the left, and then k − 1 on the right.
    fn place_in_row(self, cell: Cell) -> Option<usize> {
        let (k, n) = (self.k(), 2 * self.p());
        let is_middle = cell.row == k || cell.row == k + self.p();
        let left = cell
            .column
            .checked_sub(usize::from(is_middle))
            .filter(|&place| place < k);
        left.or_else(|| Some(k + cell.column.checked_sub(n - k + 1)?))
    }

    fn exchanges_in_a_row(self) -> usize {
        2 * self.k() - 1
    }

    /// The upper cell of the exchange at `step`.
    fn exchanged_at(self, step: u64) -> Cell {
        let (index, k) = ((step - MARKING_STEP - 1) as usize, self.k());
        let (row, place) = (
            index / self.exchanges_in_a_row(),
            index % self.exchanges_in_a_row(),
        );
        Cell::new(
            row,
            if place < k {
                place + usize::from(row == k)
            } else {
                2 * self.p() - 2 * k + 1 + place
            },
        )
    }

    fn added(self, cell: Cell) -> i64 {
        (self.quarter_of(cell) * self.p() * self.p()) as i64
    }

    fn before_exchanges(self, cell: Cell) -> i64 {
        self.quarter
            .at(Cell::new(cell.row % self.p(), cell.column % self.p()))
            + self.added(cell)
    }

    /// Where the number that ends in `cell` stands before the exchanges.
    fn source(self, cell: Cell) -> Cell {
        if self.is_exchanged(cell) {
            self.partner(cell)
        } else {
            cell
        }
    }

    fn corner_of(self, quarter: usize) -> Cell {
        let (row, column) = [(0, 0), (1, 1), (0, 1), (1, 0)][quarter];
        Cell::new(row * self.p(), column * self.p())
    }
}

impl Grid for Strachey {
    fn order(&self) -> usize {
        2 * self.p()
    }

    fn at(&self, cell: Cell) -> i64 {
        self.before_exchanges(self.source(cell))
    }

    /// A fast path. A row has a few stretches, in each of which one amount is added to the quarter's row.
    fn numbers_from(&self, first: Cell, length: usize) -> Vec<i64> {
        let (p, k, end) = (self.p(), self.k(), first.column + length);
        let (mut numbers, mut column) = (Vec::with_capacity(length), first.column);
        for border in [1, k, k + 1, p, 2 * p - k + 1, 2 * p].map(|border| border.min(end)) {
            if column < border {
                let added = self.added(self.source(Cell::new(first.row, column)));
                let stretch = self
                    .quarter
                    .numbers_from(Cell::new(first.row % p, column % p), border - column);
                numbers.extend(stretch.into_iter().map(|number| number + added));
                column = border;
            }
        }
        numbers
    }
}

impl Steps for Strachey {
    fn title(&self) -> String {
        "Strachey method".into()
    }

    fn order(&self) -> usize {
        2 * self.p()
    }

    fn last_step(&self) -> u64 {
        MARKING_STEP + (self.p() * self.exchanges_in_a_row()) as u64
    }

    fn step(&self, step: u64) -> Step {
        let still = |cell: Cell, kind: StepKind| Step {
            number: self.before_exchanges(cell),
            place: Place::of(cell),
            kind,
            travel: None,
        };
        match step {
            ..MARKING_STEP => still(self.corner_of(step as usize - 1), StepKind::Fill),
            MARKING_STEP => still(Cell::default(), StepKind::Marked),
            _ => {
                let (cell, heading) = (
                    self.exchanged_at(step),
                    Offset {
                        down: -(self.p() as i64),
                        right: 0,
                    },
                );
                let travel = Travel {
                    from: Place::of(self.partner(cell)),
                    heading,
                    refused: None,
                };
                Step {
                    number: self.at(cell),
                    travel: Some(travel),
                    ..still(cell, StepKind::Changed)
                }
            }
        }
    }

    fn written(&self, step: u64) -> Vec<Cell> {
        let (p, first) = (self.p(), self.step(step).place.wrapped(2 * self.p()));
        match step {
            ..MARKING_STEP => (0..p * p)
                .map(|index| Cell::new(first.row + index / p, first.column + index % p))
                .collect(),
            MARKING_STEP => Vec::new(),
            _ => vec![first, self.partner(first)],
        }
    }

    fn entry(&self, cell: Cell, step: u64) -> Option<Entry> {
        let earlier_rows = cell.row % self.p() * self.exchanges_in_a_row();
        let exchange = self
            .place_in_row(cell)
            .map(|place| MARKING_STEP + 1 + (earlier_rows + place) as u64);
        let filled = Entry {
            number: self.before_exchanges(cell),
            kind: StepKind::Fill,
            step: self.quarter_of(cell) as u64 + 1,
            is_final: exchange.is_none(),
        };
        match exchange {
            _ if step < filled.step => None,
            Some(exchange) if step >= exchange => Some(Entry {
                number: self.at(cell),
                kind: StepKind::Changed,
                step: exchange,
                is_final: true,
            }),
            Some(_) if step >= MARKING_STEP => Some(Entry {
                kind: StepKind::Marked,
                step: MARKING_STEP,
                ..filled
            }),
            _ => Some(filled),
        }
    }

    fn explain(&self, step: u64) -> String {
        let (p, k, cell) = (
            self.p(),
            self.k(),
            self.step(step).place.wrapped(2 * self.p()),
        );
        match step {
            1 => format!("The upper left quarter is the Siamese square of order {p}."),
            ..MARKING_STEP => format!(
                "The {} quarter is the same square, with {} added to each number.",
                QUARTERS[step as usize - 1],
                self.added(cell)
            ),
            MARKING_STEP => {
                let right = if k > 1 {
                    format!(", and the last {}", k - 1)
                } else {
                    String::new()
                };
                format!(
                    "The columns are right, but the upper rows are too small. In each row mark the first {k}{right}. Middle rows start one further in."
                )
            }
            _ => format!(
                "{} comes up to {cell}, and {} goes down. The column's sum stays as it is.",
                self.at(cell),
                self.before_exchanges(cell)
            ),
        }
    }

    fn listing(&self, step: u64) -> Vec<CodeLine> {
        let cell = (step > MARKING_STEP).then(|| self.exchanged_at(step));
        let quarter = |index: usize, text: &str| {
            CodeLine::new(
                text,
                (step == index as u64 + 1)
                    .then(|| format!("+{}", self.added(self.corner_of(index)))),
            )
        };
        let marking = |values: usize| (step == MARKING_STEP).then(|| values.to_string());
        vec![
            CodeLine::new(
                "p = n / 2; s = siamese(p)",
                (step == 1).then(|| format!("p = {}", self.p())),
            ),
            quarter(0, "upper left = s"),
            quarter(1, "lower right = s + p * p"),
            quarter(2, "upper right = s + 2 * p * p"),
            quarter(3, "lower left = s + 3 * p * p"),
            CodeLine::new("k = p / 2", marking(self.k())),
            CodeLine::new("mark where c < k", marking(self.k())),
            CodeLine::new("  (in row k: c = 1 to k)", marking(self.k())),
            CodeLine::new("  or c > n - k", marking(2 * self.p() - self.k())),
            CodeLine::new(
                "for each marked r < p, c:",
                cell.map(|cell| format!("{}, {}", cell.row, cell.column)),
            ),
            CodeLine::new(
                "  swap a[r][c], a[r + p][c]",
                cell.map(|cell| format!("{}, {}", self.before_exchanges(cell), self.at(cell))),
            ),
        ]
    }

    fn rules(&self) -> Vec<RuleLabel> {
        let rules = [
            (StepKind::Fill, '•', "quarter"),
            (StepKind::Marked, '◆', "mark"),
            (StepKind::Changed, '↕', "exchange"),
        ];
        rules
            .map(|(kind, glyph, name)| RuleLabel {
                kind,
                glyph,
                name: name.into(),
            })
            .into()
    }

    fn uses(&self, kind: StepKind, step: u64) -> u64 {
        StepKind::uses_in_three_stages(kind, step, MARKING_STEP)
    }

    fn summary(&self) -> Vec<(StepKind, String)> {
        vec![
            (StepKind::Fill, "• Fill four Siamese quarters.".into()),
            (StepKind::Marked, "◆ Mark cells at the sides.".into()),
            (
                StepKind::Changed,
                "↕ Exchange each with its twin in the quarter below.".into(),
            ),
        ]
    }

    fn exits(&self) -> Vec<Direction> {
        Vec::new()
    }
}

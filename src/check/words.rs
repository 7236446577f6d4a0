//! The checker's findings as sentences, for the screen and every output format.

use super::cause::Cause;
use super::reasons::{self, Reason, Witness};
use super::{Fix, Mistake, Report};
use crate::method::Rule;
use crate::square::Direction;
use crate::square::Line;
use crate::text::{count, list};

const MOST_REASONS: usize = 10;

impl Report {
    /// Why the square does not pass: at most ten reasons, then how many more. Empty if it passes.
    pub fn reasons(&self) -> Vec<String> {
        let all = reasons::of(self);
        let mut worded: Vec<String> =
            all.iter().take(MOST_REASONS).map(|&reason| self.word(reason)).collect();
        if all.len() > MOST_REASONS {
            worded.push(format!("and {}", count(all.len() - MOST_REASONS, "more reason")));
        }
        worded
    }

    /// The verdict, up to where the reasons follow.
    pub(crate) fn verdict(&self) -> Vec<String> {
        let Some(sum) = self.constant() else {
            return vec!["This is not a magic square, because".into()];
        };
        let mut lines = vec![match self.abnormality() {
            None => {
                format!("This is a magic square: every row, column and diagonal has sum {sum}.")
            }
            Some(how) => format!(
                "This is a magic square by its sums (every line has sum {sum}), but not a normal one: {how}."
            ),
        }];
        if !self.passes() {
            lines.push("It does not pass, because".into());
        }
        lines
    }

    /// What else is known about the square: whether it is normal, its properties and its method.
    pub(crate) fn facts(&self) -> Vec<String> {
        let normal = self.is_normal().then(|| match self.order().pow(2) {
            1 => "It is normal: it holds just 1.".into(),
            last => format!("It is normal: it holds each of 1 to {last} once."),
        });
        let names = self.properties.iter().map(|property| property.name());
        let properties = (names.len() > 0).then(|| format!("It is {}.", list(names, 0)));
        [normal, self.abnormal_fact(), properties, self.method_fact()]
            .into_iter()
            .flatten()
            .collect()
    }

    /// That the square is not normal, unless the verdict or a reason says so already.
    pub(crate) fn abnormal_fact(&self) -> Option<String> {
        let how = self.abnormality().filter(|_| !self.is_magic() && !self.required.normal)?;
        Some(format!("It is not normal: {how}."))
    }

    /// Whose square it is, unless a reason says so already.
    pub(crate) fn method_fact(&self) -> Option<String> {
        let method = self
            .method
            .filter(|&method| self.required.method.is_none_or(|wanted| wanted == method))?;
        Some(format!("It is exactly the square of the {} method.", method.title()))
    }

    /// What would help to mend the square: the first mistake, its cause, and the fix.
    pub(crate) fn advice(&self) -> Vec<String> {
        let mistake = self.mistake.iter().flat_map(|mistake| mistake.sentences());
        mistake.chain(self.fix.map(Fix::sentence)).collect()
    }

    /// How the numbers differ from 1 to n², if they do.
    fn abnormality(&self) -> Option<String> {
        let census = &self.census;
        let are = |how_many: usize| if how_many == 1 { "is" } else { "are" };
        let mut parts: Vec<String> = Vec::new();

        let named = &census.repeated.first[..census.repeated.first.len().min(3)];
        parts.extend(named.iter().map(|&number| match census.times(number) {
            2 => format!("{number} appears twice"),
            times => format!("{number} appears {times} times"),
        }));
        if let more @ 1.. = census.repeated.total - named.len() {
            parts.push(format!("{} {} repeated", count(more, "more number"), are(more)));
        }
        let outside = format!("outside 1 to {}", self.order().pow(2));
        for (numbers, what) in [(&census.outside, &*outside), (&census.missing(), "missing")] {
            if numbers.total > 0 {
                parts.push(format!(
                    "{} {} {what}",
                    list(&numbers.first, numbers.total),
                    are(numbers.total)
                ));
            }
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    fn word(&self, reason: Reason) -> String {
        let (n, target) = (self.order(), self.target);
        let has = |line: Line| format!("{line} has sum {}", self.sums.line(line));
        match reason {
            Reason::WrongSum(line, witness) => {
                let others = if matches!(line, Line::Row(_)) { "rows" } else { "columns" };
                let but = match witness {
                    Witness::AllOthers => format!("the other {others} have sum {target}"),
                    Witness::MostOthers => format!("most of the other {others} have sum {target}"),
                    Witness::One(other) => has(other),
                    Witness::Formula => format!("every line should have sum {target}"),
                };
                format!("{}, but {but}", has(line))
            }
            Reason::DiagonalsDiffer => {
                let both_wrong = self.is_wrong(Line::Forward) && self.is_wrong(Line::Backward);
                let neither =
                    if both_wrong { format!(", and neither is {target}") } else { String::new() };
                format!("{}, but {}{neither}", has(Line::Forward), has(Line::Backward))
            }
            Reason::NotNormal => format!(
                "--normal asks for each of 1 to {} once, but {}",
                n * n,
                self.abnormality().unwrap_or_default()
            ),
            Reason::WrongOrder(wanted) => {
                format!("it has order {n}, but --order asks for {wanted}")
            }
            Reason::WrongMethod(wanted) => {
                let wanted = wanted.name();
                match self.method {
                    Some(other) => format!(
                        "it is right, but in another orientation: {}, where --method asks for {wanted}",
                        other.name()
                    ),
                    None if n % 2 == 0 => {
                        format!("it has order {n}, but --method {wanted} builds only odd orders")
                    }
                    None => format!("it is not the square that --method {wanted} builds"),
                }
            }
        }
    }
}

impl Fix {
    pub(crate) fn sentence(self) -> String {
        match self {
            Self::Change { cell, from, to } => {
                format!("To make it magic, change {cell} from {from} to {to}.")
            }
            Self::Swap([(a, in_a), (b, in_b)]) => {
                format!("To make it magic, swap {in_a} in {a} with {in_b} in {b}.")
            }
        }
    }
}

impl Mistake {
    /// The mistake, and its likely cause if there is one.
    pub(crate) fn sentences(self) -> Vec<String> {
        let mistake = format!("{} {}; {}.", self.lead(), self.belongs(), self.whereabouts());
        let cause = self.cause.map(|cause| format!("Likely cause: {}", self.word(cause)));
        [Some(mistake), cause].into_iter().flatten().collect()
    }

    fn lead(self) -> String {
        let (number, method) = (self.expected.number, self.square.method.title());
        match (number, self.unconfirmed) {
            (1, _) => format!("In the {method} method,"),
            (2, 0) => format!("1 is where the {method} method puts it."),
            (3, 0) => format!("Numbers 1 and 2 follow the {method} method."),
            (_, 0) => format!("Numbers 1 to {} follow the {method} method.", number - 1),
            (_, lost) => format!(
                "The square leaves the {method} method at {number} or earlier ({} before it {} to be overwritten, so cannot be confirmed).",
                count(lost, "number"),
                if lost == 1 { "seems" } else { "seem" }
            ),
        }
    }

    fn belongs(self) -> String {
        let (square, expected) = (self.square, self.expected);
        let (number, cell, diagonal) = (expected.number, expected.cell, square.method.diagonal());
        let vertical = if diagonal.down < 0 { Direction::Up } else { Direction::Down };
        let horizontal = if diagonal.right < 0 { Direction::Left } else { Direction::Right };
        let ahead = format!("{} and to the {}", vertical.word(), horizontal.word());
        let (destination, obstacle, last) =
            (square.destination(expected), square.obstacle(expected), number - 1);
        let why = match expected.rule {
            Rule::Start => destination,
            Rule::Diagonal => format!("{ahead} of {last}"),
            Rule::WrapOutward | Rule::WrapSideways => {
                format!("because the cell {ahead} of {last} {obstacle}, so it wraps {destination}")
            }
            Rule::Blocked | Rule::Corner => {
                format!("{destination}, because the cell {ahead} {obstacle}")
            }
        };
        format!("{number} belongs in {cell}, {why}")
    }

    fn whereabouts(self) -> String {
        let number = self.expected.number;
        match self.found {
            Some(cell) if self.holds == number as i64 => format!("it is there, but also in {cell}"),
            Some(cell) => format!("it is in {cell}"),
            None => format!("it is missing, and {} is in its place", self.holds),
        }
    }

    fn word(self, cause: Cause) -> String {
        let (method, number) = (self.square.method, self.expected.number);
        let (diagonal, retreat) = (method.diagonal(), method.retreat().word());
        let edge = self.expected.rule.edge(method).unwrap_or(method.outward());
        let (near, far, n) = (edge.edge(), edge.opposite().edge(), self.square.order);
        match cause {
            Cause::CountsFromZero => "the program counts from 0: every number is one too small. Start at 1.".into(),
            Cause::Transposed => {
                "rows and columns are exchanged. Look for [column][row] where [row][column] is meant.".into()
            }
            Cause::WrongStart(cell) => {
                format!("the walk starts in the wrong cell, {cell}. Check the first row and column that the program sets.")
            }
            Cause::WrongStep(step) => format!("from 1 to {n}, each step goes {step}; the method steps {diagonal}."),
            Cause::WrongBreak(moved) => format!("when blocked, this square moves {moved}; the method moves {retreat}."),
            Cause::BreaksFromBlockedCell => format!(
                "when blocked, this square moves {}; the method moves {retreat}. That is what moving {retreat} from the blocked cell, not from the last number, gives.",
                method.sideways().word()
            ),
            Cause::NeverBreaks => format!(
                "the walk never moves {retreat}: it circles one diagonal, overwriting it. Test whether the next cell is filled."
            ),
            Cause::MissedCorner => format!(
                "the corner is missed. A step that leaves by both edges at once must move {retreat}, so test for it before wrapping."
            ),
            Cause::NoWrap => format!("the walk stops at the {near} edge instead of wrapping round to the {far}."),
            Cause::Bounces => format!("the walk turns back at the {near} edge instead of wrapping round to the {far}. To wrap an index i, use (i + n) % n."),
            Cause::OneShort => format!("the loop ends one short. It must place {number} too: look for < where <= is meant."),
            Cause::StopsEarly => format!(
                "the program stops after {}. Its loop must run up to {}.",
                number - 1,
                self.square.order.cells()
            ),
        }
    }
}

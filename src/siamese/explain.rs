//! Why a number goes where it does, in words that follow the orientation.

use super::{Direction, Placement, Rule, Siamese};
use crate::text::capitalize;

impl Siamese {
    /// The whole sentence: "Up and right of 8 is above the top row, so 9 goes to the bottom…".
    pub(crate) fn explain(self, placement: Placement) -> String {
        format!("{}: {}.", self.reason(placement), placement.cell)
    }

    /// The sentence without the cell that it leads to.
    pub(crate) fn reason(self, placement: Placement) -> String {
        let (number, destination) = (placement.number, self.destination(placement));
        if placement.rule == Rule::Start {
            return format!("1 goes {destination}");
        }
        let diagonal = capitalize(&self.method.diagonal().to_string());
        let (last, obstacle) = (number - 1, self.obstacle(placement));
        format!("{diagonal} of {last} {obstacle}, so {number} goes {destination}")
    }

    /// What is true of the cell that the number tries first.
    pub(crate) fn obstacle(self, placement: Placement) -> String {
        let beyond = |edge: Direction| {
            edge.pick([
                "is above the top row",
                "is below the bottom row",
                "is past the left edge",
                "is past the right edge",
            ])
        };
        match (placement.rule, self.blocked_cell(placement.number)) {
            (_, Some(cell)) => format!("holds {}", self.number_at(cell)),
            (Rule::WrapOutward, _) => beyond(self.method.outward()).into(),
            (Rule::WrapSideways, _) => beyond(self.method.sideways()).into(),
            (Rule::Corner, _) => "is outside the corner, past both edges".into(),
            _ => "is free".into(),
        }
    }

    /// Where the number goes, as it reads after "9 goes".
    pub(crate) fn destination(self, placement: Placement) -> String {
        let far_end = |edge: Direction| {
            edge.pick([
                "to the bottom of that column",
                "to the top of that column",
                "to the right end of that row",
                "to the left end of that row",
            ])
        };
        match placement.rule {
            Rule::Start => format!("in the middle of the {}", self.method.outward().last_line()),
            Rule::Diagonal => "there".into(),
            Rule::WrapOutward => far_end(self.method.outward()).into(),
            Rule::WrapSideways => far_end(self.method.sideways()).into(),
            Rule::Blocked | Rule::Corner => {
                let beside = self.method.retreat().pick(["above", "below", "left of", "right of"]);
                format!("{beside} {}", placement.number - 1)
            }
        }
    }
}

//! Why a number goes where it does, in words that follow the orientation.

use super::{Placement, Rule, Siamese};
use crate::square::Direction;
use crate::support::text::capitalize;

impl Siamese {
    /// "Up and right of 8 is above the top row, so 9 goes to the bottom of that column".
    pub(crate) fn reason(self, placement: Placement) -> String {
        let (number, destination) = (placement.number, self.destination(placement));
        if placement.rule == Rule::Start {
            return format!("1 goes {destination}");
        }
        let diagonal = capitalize(&self.orientation.diagonal().to_string());
        let (last, obstacle) = (number - 1, self.obstacle(placement));
        format!("{diagonal} of {last} {obstacle}, so {number} goes {destination}")
    }

    /// What is true of the cell that the number tries first.
    pub(crate) fn obstacle(self, placement: Placement) -> String {
        match (placement.rule, self.blocked_cell(placement.number)) {
            (_, Some(cell)) => format!("holds {}", self.number_at(cell)),
            (Rule::WrapOutward, _) => format!("is {}", self.orientation.outward().beyond()),
            (Rule::WrapSideways, _) => format!("is {}", self.orientation.sideways().beyond()),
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
            Rule::Start => {
                format!(
                    "in the middle of the {}",
                    self.orientation.outward().last_line()
                )
            }
            Rule::Diagonal => "there".into(),
            Rule::WrapOutward => far_end(self.orientation.outward()).into(),
            Rule::WrapSideways => far_end(self.orientation.sideways()).into(),
            Rule::Blocked | Rule::Corner => {
                let beside = self
                    .orientation
                    .when_blocked()
                    .pick(["above", "below", "left of", "right of"]);
                format!("{beside} {}", placement.number - 1)
            }
        }
    }
}

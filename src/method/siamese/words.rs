//! Why a number goes where it does, in words that follow the orientation.

use super::{Placement, Rule, Siamese};
use crate::square::Direction;
use crate::support::text::capitalize;

impl Siamese {
    /// "Up and right of 8 is above the top row, so 9 goes to the bottom of that column".
    pub(crate) fn reason(self, placement: Placement) -> String {
        let number = placement.number;
        let destination = self.destination(placement);
        if placement.rule == Rule::Start {
            return format!("1 goes {destination}");
        }
        let diagonal = capitalize(&self.orientation.diagonal().to_string());
        let last = number - 1;
        if placement.rule == Rule::Blocked {
            return format!("{diagonal} of {last} is taken, so {number} goes {destination}");
        }
        let obstacle = self.obstacle(placement);
        format!("{diagonal} of {last} {obstacle}, so {number} goes {destination}")
    }

    /// What is true of the cell that the number tries first.
    pub(crate) fn obstacle(self, placement: Placement) -> String {
        match placement.rule {
            Rule::Start | Rule::Diagonal => "is free".into(),
            Rule::WrapOutward => format!("is {}", self.orientation.outward().beyond()),
            Rule::WrapSideways => format!("is {}", self.orientation.sideways().beyond()),
            Rule::Corner => "is outside the corner, past both edges".into(),
            Rule::Blocked => {
                let tried = self.ahead_of(self.cell_of(placement.number - 1));
                format!("holds {}", self.number_at(tried))
            }
        }
    }

    /// Where the number goes, as it reads after "9 goes".
    pub(crate) fn destination(self, placement: Placement) -> String {
        let outward = self.orientation.outward();
        match placement.rule {
            Rule::Start => format!("in the middle of the {}", outward.last_line()),
            Rule::Diagonal => "there".into(),
            Rule::WrapOutward => to_the_far_end(outward).into(),
            Rule::WrapSideways => to_the_far_end(self.orientation.sideways()).into(),
            Rule::Blocked | Rule::Corner => {
                let last = placement.number - 1;
                format!("{} {last}", beside(self.orientation.when_blocked()))
            }
        }
    }
}

/// Where a number comes in again after it has left by `edge`.
fn to_the_far_end(edge: Direction) -> &'static str {
    match edge {
        Direction::Up => "to the bottom of that column",
        Direction::Down => "to the top of that column",
        Direction::Left => "to the right end of that row",
        Direction::Right => "to the left end of that row",
    }
}

fn beside(direction: Direction) -> &'static str {
    match direction {
        Direction::Up => "above",
        Direction::Down => "below",
        Direction::Left => "left of",
        Direction::Right => "right of",
    }
}

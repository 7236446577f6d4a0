//! Which rows, or which columns, to show when not all of them fit.

/// Up to `room` slots for the indices below `n`, around `focus`. If `also` is too far away to be
/// among them, the window is split in two, with a `None` for the gap.
pub(crate) fn window(
    n: usize,
    room: usize,
    focus: usize,
    also: Option<usize>,
) -> Vec<Option<usize>> {
    let around = |centre: usize, room: usize| {
        let first = centre.saturating_sub(room / 2).min(n.saturating_sub(room));
        first..n.min(first + room)
    };
    let other = also.unwrap_or(focus);
    let (low, high) = (focus.min(other), focus.max(other));
    let whole = around(
        if high - low < room {
            (low + high).div_ceil(2)
        } else {
            focus
        },
        room,
    );
    if whole.contains(&other) || room < 3 {
        return whole.map(Some).collect();
    }
    let (first_room, second_room) = (room / 2, (room - 1) / 2);
    let (first, second) = (around(low, first_room), around(high, second_room));
    first
        .map(Some)
        .chain([None])
        .chain(second.map(Some))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::support::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn both_ends_are_shown_in_order(n in 1..40usize, room in 3..20usize, a: usize, b: usize) {
            let slots = window(n, room, a % n, Some(b % n));
            prop_assert_eq!(slots.len(), room.min(n));
            prop_assert!(slots.contains(&Some(a % n)) && slots.contains(&Some(b % n)));
            prop_assert!(slots.iter().flatten().is_sorted_by(|a, b| a < b));
        }
    }
}

//! The released library, used as a program written against it may use it. Every match is
//! exhaustive and every struct is a literal, so a new variant or field stops this from compiling.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::io;

use magic_square::{
    Cell, Format, Method, Order, OrderError, Placement, ReadError, Reading, Report, Rule, Siamese,
    Square, check, read, write,
};

#[test]
fn the_orientations_and_rules_are_the_released_ones() {
    let name = |method| match method {
        Method::Siamese => "siamese",
        Method::TopUpLeft => "top-up-left",
        Method::BottomDownRight => "bottom-down-right",
        Method::BottomDownLeft => "bottom-down-left",
        Method::RightUpRight => "right-up-right",
        Method::RightDownRight => "right-down-right",
        Method::LeftUpLeft => "left-up-left",
        Method::LeftDownLeft => "left-down-left",
    };
    let all: [Method; 8] = Method::ALL;
    assert_eq!(all.map(Method::name), all.map(name));
    assert_eq!(all.map(|method| method as usize), [0, 1, 2, 3, 4, 5, 6, 7]);

    let name = |rule| match rule {
        Rule::Start => "start",
        Rule::Diagonal => "diagonal",
        Rule::WrapOutward => "wrap-top",
        Rule::WrapSideways => "wrap-right",
        Rule::Blocked => "move-down",
        Rule::Corner => "corner",
    };
    let square = Siamese::new(Method::default(), Order::new(5).unwrap());
    for Placement {
        number: _,
        cell: Cell { row: _, column: _ },
        rule,
    } in square.placements()
    {
        assert_eq!(rule.name(Method::Siamese), name(rule));
    }
    let first = Placement {
        number: 1_u64,
        cell: Cell { row: 0, column: 2 },
        rule: Rule::Start,
    };
    assert_eq!(square.placements().next(), Some(first));
    assert_eq!(first.cell.to_string(), "row 1, column 3");
}

#[test]
fn an_order_is_odd() {
    let new: fn(i64) -> Result<Order, OrderError> = Order::new;
    assert_eq!(new(7).map(Order::get), Ok(7_usize));
    let refusals = [
        ("", OrderError::Empty),
        ("x", OrderError::NotANumber("x".into())),
        ("2.5", OrderError::NotWhole("2.5".into())),
        ("-1", OrderError::Negative),
        ("0", OrderError::Zero),
        ("4", OrderError::Even(4_i64)),
        ("1000000001", OrderError::TooLarge),
    ];
    for (text, error) in refusals {
        assert_eq!(text.parse::<Order>(), Err(error));
    }
}

#[test]
fn every_format_is_written_read_and_checked() {
    let square = Siamese::new(Method::TopUpLeft, Order::new(3).unwrap());
    for format in [
        Format::Text,
        Format::Csv,
        Format::Json,
        Format::Markdown,
        Format::Latex,
    ] {
        let mut text = Vec::new();
        let written: io::Result<()> = write(&mut text, square, format);
        written.unwrap();
        let readings: Vec<Result<Reading, ReadError>> = read(&text[..], Some(3_usize)).collect();
        let reading = readings[0].as_ref().unwrap();
        let (_, _): (usize, Vec<&'static str>) = (reading.line(), reading.notes());
        assert_eq!(
            Some(reading.square()),
            Square::from_rows([[6, 1, 8], [7, 5, 3], [2, 9, 4]]).as_ref()
        );
        assert_eq!(reading.square().get(Cell::default()), Some(6_i64));
        assert_eq!(reading.square().order(), 3_usize);

        let report: Report = check(reading.square());
        assert!(report.is_magic() && report.is_normal());
        assert_eq!(report.constant(), Some(15_i128));
        assert_eq!(report.method(), Some(Method::TopUpLeft));
        assert_eq!(report.reasons(), Vec::<String>::new());
    }
    let error = read(&b"1 2\n3 x"[..], None).next().unwrap().unwrap_err();
    assert_eq!(error.line(), Some(2_usize));
}

/// These calls do nothing when they run. They compile only while each type has its traits.
const _: fn() = || {
    fn shared<T: Clone + Debug + Send + Sync + Unpin + std::panic::UnwindSafe + 'static>() {}
    fn compared<T: Clone + Debug + Eq + Send + Sync + std::panic::UnwindSafe>() {}
    fn copied<T: Copy + Debug + Eq + Send + Sync>() {}
    fn defaulted<T: Default>() {}
    fn sorted<T: Ord + Display>() {}
    fn displayed<T: Display>() {}
    fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

    shared::<Report>();
    compared::<(Square, Reading)>();
    copied::<(Cell, Format, Method, Order, Placement, Rule, Siamese)>();
    defaulted::<(Cell, Format, Method)>();
    sorted::<Cell>();
    displayed::<Order>();
    error::<OrderError>();
    error::<ReadError>();
    let _: fn(io::Error) -> ReadError = ReadError::from;
    let _: fn() -> std::process::ExitCode = magic_square::run;
};

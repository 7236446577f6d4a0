//! The squares in `assets/`, built in so that they work wherever the program is installed.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sample {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) text: &'static str,
}

macro_rules! sample {
    ($name:literal, $about:literal) => {
        Sample {
            name: $name,
            about: $about,
            text: include_str!(concat!("../../assets/", $name, ".txt")),
        }
    };
}

pub(crate) const SAMPLES: [Sample; 9] = [
    sample!("lo-shu", "the Lo Shu, of order 3"),
    sample!("durer", "Dürer's square, of order 4"),
    sample!("five-student-bug", "a common mistake, to replay"),
    sample!("nine-siamese", "magic, by the Siamese method"),
    sample!("nine-composite", "magic, from nine Lo Shus"),
    sample!("nine-wrong-row", "fails by its rows"),
    sample!("nine-wrong-column", "fails by its columns"),
    sample!("nine-diagonals-differ", "its diagonals differ"),
    sample!(
        "nine-diagonals-agree",
        "its diagonals agree only with each other"
    ),
];

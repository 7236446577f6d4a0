//! The `magic-square` program. All of it is in the library, where tests can reach it.

fn main() -> std::process::ExitCode {
    magic_square::run()
}

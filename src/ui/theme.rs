//! Every colour and glyph. Only the terminal's own colours are used, so light themes work, and
//! whatever a colour says, a glyph or a weight says too.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

use crate::siamese::{Method, Rule};

pub(super) const PLAIN: Style = Style::new();
pub(super) const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);
pub(super) const FAINT: Style = Style::new().fg(Color::DarkGray);
pub(super) const RIGHT: Style = Style::new().fg(Color::Green);
pub(super) const WRONG: Style = Style::new().fg(Color::LightRed);
pub(super) const REPEATED: Style = Style::new().fg(Color::Magenta).add_modifier(Modifier::BOLD);
pub(super) const ACCENT: Style = Style::new().fg(Color::LightBlue).add_modifier(Modifier::BOLD);
pub(super) const STRIPES: [Color; 2] = [Color::LightBlue, Color::Cyan];

/// In the overview: the current cell, or a wrong line.
pub(super) const MARKED_PIXEL: Color = Color::LightRed;

pub(super) const TICK: char = '✓';
pub(super) const CROSS: char = '✗';
pub(super) const POINTER: char = '▸';

/// `style` for the one thing to look at. Black can be read on every colour, and white cannot.
pub(super) fn spotlight(style: Style) -> Style {
    let lit = style.bold().reversed();
    if style.fg.is_some() { lit.bg(Color::Black) } else { lit }
}

/// No yellow: it cannot be read on white.
pub(super) fn rule_style(rule: Rule) -> Style {
    match rule {
        Rule::Start | Rule::Diagonal => PLAIN,
        Rule::WrapOutward => PLAIN.fg(Color::LightBlue),
        Rule::WrapSideways => PLAIN.fg(Color::Magenta),
        Rule::Blocked | Rule::Corner => PLAIN.fg(Color::Cyan),
    }
}

pub(super) fn rule_glyph(rule: Rule, method: Method) -> char {
    const WRAPS: [char; 4] = ['↥', '↧', '↤', '↦'];
    match rule {
        Rule::Start => '•',
        Rule::Diagonal => match (method.diagonal().down < 0, method.diagonal().right < 0) {
            (true, true) => '↖',
            (true, false) => '↗',
            (false, true) => '↙',
            (false, false) => '↘',
        },
        Rule::WrapOutward => method.outward().pick(WRAPS),
        Rule::WrapSideways => method.sideways().pick(WRAPS),
        Rule::Blocked => method.retreat().pick(['↑', '↓', '←', '→']),
        Rule::Corner => method.retreat().pick(['⇑', '⇓', '⇐', '⇒']),
    }
}

/// "↥ wrap top".
pub(super) fn rule_label(rule: Rule, method: Method) -> String {
    format!("{} {}", rule_glyph(rule, method), rule.name(method).replace('-', " "))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Colours {
    On,
    Off,
}

/// Under `NO_COLOR` crossterm turns each change of colour into a full reset, which would also drop
/// bold and reverse. So the frame must have no colours in it at all. Red becomes an underline.
pub(super) fn remove_colours(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        if Some(cell.fg) == WRONG.fg && cell.symbol().starts_with(|c: char| c.is_ascii_digit()) {
            cell.modifier |= Modifier::UNDERLINED;
        }
        // The lower of two pixels may be only a background colour.
        if cell.symbol() == "▀" && cell.bg != Color::Reset {
            cell.set_char('█');
        }
        (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
    }
}

//! Colour escapes, LaTeX, HTML and numpy's type names, rewritten as the plain text that they stand for.

use std::borrow::Cow;

use crate::read::note::{Note, Notes};

/// Stands for LaTeX's `\\` and HTML's `<br>`. No line of the input can hold it.
pub(in crate::read) const ROW_END: char = '\n';

/// How many bytes of markup there are, and the text that takes their place.
type Rewrite = Option<(usize, Cow<'static, str>)>;

pub(super) fn remove<'a>(line: Cow<'a, str>, notes: &mut Notes) -> Cow<'a, str> {
    let bytes = line.as_bytes();
    let has_entity =
        || memchr::memchr(b'&', bytes).is_some() && memchr::memchr(b';', bytes).is_some();
    if memchr::memchr3(b'\x1b', b'\\', b'<', bytes).is_none()
        && !has_entity()
        && !line.contains("np.")
    {
        return line;
    }
    let (mut plain, mut rest) = (String::with_capacity(line.len()), &*line);
    while let Some(at) =
        rest.bytes().position(|byte| matches!(byte, b'\x1b' | b'\\' | b'<' | b'&' | b'n'))
    {
        plain += &rest[..at];
        rest = &rest[at..];
        let (note, rewrite) = match rest.as_bytes()[0] {
            b'\x1b' => (Note::Escapes, escape(rest)),
            b'\\' => (Note::Markup, latex(rest)),
            b'<' => (Note::Markup, tag(rest, &plain)),
            b'&' => (Note::Markup, entity(rest)),
            _ => (Note::Types, numpy_type(rest)),
        };
        notes.add_if(rewrite.is_some(), note);
        let (length, text): (usize, Cow<str>) = rewrite.unwrap_or((1, rest[..1].into()));
        plain += &text;
        rest = &rest[length..];
    }
    (plain + rest).into()
}

/// The length up to and with the first byte that is `wanted`. Markup is never very long, and
/// looking no further keeps a line of unclosed markup from taking for ever.
fn length_through(text: &str, wanted: impl Fn(u8) -> bool) -> Option<usize> {
    Some(text.bytes().take(2000).position(wanted)? + 1)
}

fn escape(text: &str) -> Rewrite {
    let body = text.get(2..)?;
    let length = match text.as_bytes()[1] {
        b'[' => length_through(body, |byte| (b'@'..=b'~').contains(&byte))?,
        b']' => length_through(body, |byte| matches!(byte, b'\x07' | b'\\'))?,
        b'(' | b')' => body.chars().next()?.len_utf8(),
        _ => return None,
    };
    Some((2 + length, "".into()))
}

fn latex(text: &str) -> Rewrite {
    let name = &text[1..1 + text[1..].bytes().take_while(u8::is_ascii_alphabetic).count()];
    let after = &text[1 + name.len()..];
    let (more, plain) = match name {
        "" if after.starts_with('\\') => {
            let spacing = group(&after[1..], b'[', b']')
                .filter(|&length| after.as_bytes()[length - 1].is_ascii_alphabetic());
            (1 + spacing.unwrap_or(0), ROW_END.to_string())
        }
        "" => (usize::from(after.starts_with(['[', ']', '(', ')'])), " ".into()),
        "begin" | "end" | "cline" | "cellcolor" | "color" => {
            let mut length = group(after, b'{', b'}').unwrap_or(0);
            if name == "begin" {
                length += group(&after[length..], b'[', b']').unwrap_or(0);
                let has_columns = after.starts_with("{array") || after.contains("tab");
                length += group(&after[length..], b'{', b'}').filter(|_| has_columns).unwrap_or(0);
            }
            (length, " ".into())
        }
        "textminus" => (usize::from(after.starts_with(' ')), "-".into()),
        _ if name.ends_with("dots") => (0, "...".into()),
        _ => match group(after, b'{', b'}')
            .filter(|_| name.starts_with("text") || name.starts_with("math"))
        {
            Some(length) => (length, after[1..length - 1].into()),
            None => (0, " ".into()),
        },
    };
    Some((1 + name.len() + more, plain.into()))
}

/// The length of the brackets that `text` starts with, and of all that is inside them.
fn group(text: &str, open: u8, close: u8) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth == 0
    };
    text.bytes().take(2000).position(closes).filter(|&at| at > 0).map(|at| at + 1)
}

/// A table and its rows become brackets, and each cell starts with a separator.
fn tag(text: &str, before: &str) -> Rewrite {
    let length = length_through(&text[1..], |byte| matches!(byte, b'>' | b'<'))
        .filter(|&at| text.as_bytes()[at] == b'>')?;
    let name = text[1..length].split(' ').next()?.trim_end_matches('/');
    let is = |known: &str| name.eq_ignore_ascii_case(known);
    let plain = match name.trim_start_matches(['/', '!']) {
        bare if !bare.starts_with(|c: char| c.is_ascii_alphabetic()) || bare.contains('.') => {
            return None;
        }
        _ if is("td") || is("th") => "&",
        _ if is("tr") || is("table") => "[",
        _ if is("/tr") || is("/table") => "]",
        _ if is("br") && !text[length + 1..].starts_with("</") => "\n",
        // A tag parts two numbers, but not a sign from its number.
        _ if before.ends_with(['-', '−']) => "",
        _ => " ",
    };
    Some((length + 1, plain.into()))
}

fn entity(text: &str) -> Rewrite {
    let length = text.bytes().take(12).position(|byte| byte == b';')?;
    let plain = match text[1..length].strip_prefix('#') {
        Some(code) => char::from_u32(
            code.strip_prefix(['x', 'X'])
                .map_or(code.parse(), |hex| u32::from_str_radix(hex, 16))
                .ok()?,
        )?,
        None => match &text[1..length] {
            "nbsp" | "ensp" | "emsp" | "thinsp" => ' ',
            "minus" | "ndash" | "mdash" | "hyphen" | "dash" => '-',
            // An unknown one spoils a number that it touches, since it may have been its sign.
            name if name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_alphabetic()) => '¿',
            _ => return None,
        },
    };
    Some((length + 1, plain.to_string().into()))
}

/// `np.int64(8)`.
fn numpy_type(text: &str) -> Rewrite {
    ["np.int", "np.uint", "np.float"].iter().find(|name| text.starts_with(**name))?;
    let open = text.bytes().take(12).position(|byte| byte == b'(')?;
    let length = open + group(&text[open..], b'(', b')')?;
    Some((length, text[open + 1..length - 1].to_string().into()))
}

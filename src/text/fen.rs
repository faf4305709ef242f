//! FEN, with `*` for an obstacle and runs of any length.

use super::word::{Word, is_mark, is_prose, too_large};
use crate::base::{Result, limits};

fn is_side_to_move(word: &Word) -> bool {
    ["w", "b"].contains(&word.text)
}

/// Whether a word is meant as FEN: it has a start and a slash or a run, or it is no fraction.
fn is_fen(text: &str, is_announced: bool) -> bool {
    let is_structure = |mark: char| mark == '/' || mark.is_ascii_digit();
    let is_well_spelt = || text.chars().all(|mark| is_structure(mark) || is_mark(mark));
    if text.contains(['N', 'n', 'K', 'k']) {
        return text.contains('/') || text.contains(is_structure) && is_well_spelt();
    }
    let slashes = text.matches('/').count();
    slashes > 0 && (is_announced || is_well_spelt() && (slashes > 1 || text.contains('*')))
}

/// The FEN on a line, which may be a PGN tag or an engine's command or reply.
pub(super) fn fen_on(line: Word<'_>) -> Result<Option<Word<'_>>> {
    // Most lines are rows, which need not be split to see that.
    if !line.text.bytes().any(|byte| byte == b'/' || byte.is_ascii_digit()) {
        return Ok(None);
    }
    let mut words = line.words().peekable();
    let mut skip = |names: &[&str]| {
        words.next_if(|word| names.iter().any(|name| word.text.eq_ignore_ascii_case(name))).is_some()
    };
    skip(&["position"]);
    let is_named = skip(&["fen", "fen:"]);
    let Some(fen) = words.next() else { return Ok(None) };
    // An empty pocket is `[]`, `[-]` or a last slash.
    words.next_if(|word| word.text == "-");
    let side = words.next();
    if !is_fen(fen.text, is_named || side.as_ref().is_some_and(is_side_to_move)) {
        return Ok(None);
    }
    if let Some(extra) = side.filter(|side| !is_side_to_move(side)) {
        return Err(extra.error(0, "unexpected text after the FEN"));
    }
    // The fields after the side to move mean nothing here.
    match words
        .find(|word| word.text == "moves" || word.text.matches('/').count() > 1 && is_fen(word.text, false))
    {
        Some(word) if word.text == "moves" => {
            Err(word.error(0, "moves are not played; give the FEN of the position"))
        }
        Some(word) => Err(word.error(0, "a second FEN; give one board, or one on each line")),
        None => Ok(Some(Word { text: fen.text.strip_suffix('/').unwrap_or(fen.text), ..fen })),
    }
}

/// Whether a line is one that chess software prints around a FEN: another PGN tag, the result of a game with
/// no moves, or the rest of an engine's reply.
pub(super) fn goes_with_fen(line: &str) -> bool {
    let line = line.trim();
    let tag = line.strip_prefix('[').filter(|_| line.ends_with("\"]")).and_then(|tag| tag.split_once(" \""));
    tag.is_some_and(|(name, _)| is_prose(name))
        || ["*", "1/2-1/2", "1-0", "0-1"].contains(&line)
        || ["Key:", "Checkers:", "Sfen:", "Chased:"].iter().any(|name| line.starts_with(name))
}

/// The rows with their runs spelt out, each with the place where it begins.
pub(super) fn expand_fen<'a>(word: Word<'a>) -> Result<Vec<(Word<'a>, String)>> {
    let mut rows = vec![(word, String::new())];
    let mut run = 0;
    for (offset, mark) in word.text.chars().chain(['/']).enumerate() {
        let count = rows.len();
        let row = &mut rows[count - 1].1;
        if let Some(digit) = mark.to_digit(10) {
            run = 10 * run + digit as usize;
            if run == 0 {
                return Err(word.error(offset, "a run of open squares cannot start with 0"));
            }
        } else {
            row.push_str(&".".repeat(std::mem::take(&mut run)));
            match mark {
                '/' => {}
                _ if is_mark(mark) => row.push(mark),
                _ => {
                    return Err(word.error(
                        offset,
                        format_args!("{mark:?} is not a square; FEN here has digits, * and one N"),
                    ));
                }
            }
        }
        if row.len() + run > limits::SIDE || count > limits::SIDE {
            return Err(too_large());
        }
        if mark == '/' {
            rows.push((Word { column: word.column + offset + 1, ..word }, String::new()));
        }
    }
    rows.pop();
    Ok(rows)
}

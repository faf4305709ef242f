//! FEN, with `*` for an obstacle and runs of any length.

use super::word::{Word, is_mark, too_large};
use crate::base::{Result, limits};

/// Whether a word is meant as FEN: it has a start, and a slash or a run.
pub(super) fn is_fen(text: &str) -> bool {
    let is_structure = |mark: char| mark == '/' || mark.is_ascii_digit();
    text.contains(['N', 'n', 'K', 'k'])
        && text.contains(is_structure)
        && (text.contains('/') || text.chars().all(|mark| is_structure(mark) || is_mark(mark)))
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

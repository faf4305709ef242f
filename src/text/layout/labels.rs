//! What people write around a board: titles, rules, its size, and the names of its ranks and files.

use super::split::is_null;
use crate::{
    base::{Result, quote},
    board::{Size, file_name},
    text::word::{Word, is_dot, is_gap, is_mark, is_prose},
    value::Target,
};

/// Whether a line is prose or a fraction. A mistyped row must not pass for prose, so it needs few marks.
pub(super) fn is_title(line: &str) -> bool {
    let has_few_marks = || {
        let marks = line.matches(|mark| is_dot(mark) || mark == '#' || mark == '*').count();
        3 * marks < line.chars().filter(|&mark| !is_gap(mark)).count()
    };
    let has_words = || is_prose(&line.split(is_gap).filter(|word| !is_null(word)).collect::<String>());
    is_prose(line) && has_few_marks() && has_words()
        || line.contains('/')
            && line.trim_start_matches(['#', ' ']).trim_end_matches(is_gap).parse::<Target>().is_ok()
}

/// The line, if its first or last word says that there is no board.
pub(super) fn denial_on(line: Word<'_>) -> Option<Word<'_>> {
    let denies =
        |word: &str| ["impossible", "infeasible"].iter().any(|denial| word.eq_ignore_ascii_case(denial));
    let mut words = line.text.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty());
    (line.text.contains(['i', 'I']) && words.next().into_iter().chain(words.next_back()).any(denies))
        .then_some(line)
}

pub(super) fn is_dash(mark: char) -> bool {
    matches!(mark, '-' | '=' | '─')
}

pub(super) fn is_rule(line: &str) -> bool {
    line.chars().all(|mark| is_gap(mark) || is_dash(mark) || "+:┌┐└┘├┤┬┴┼".contains(mark))
        && line.contains(is_dash)
}

pub(super) fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```") && line.matches("```").count() == 1
}

/// The line without TopCoder's `Returns:`, or the `board =` before a list that goes on below.
pub(super) fn without_lead_in(line: Word<'_>) -> Word<'_> {
    const RETURNS: &str = "returns:";
    let indent = line.text.len() - line.text.trim_start_matches(is_gap).len();
    if line.text.get(indent..indent + RETURNS.len()).is_some_and(|word| word.eq_ignore_ascii_case(RETURNS)) {
        return line.after(indent + RETURNS.len());
    }
    let is_lead_in = |&bracket: &usize| {
        let (name, list) = line.text.split_at(bracket);
        is_prose(name)
            && !is_title(list)
            && list.matches(['[', '{']).count() > list.matches([']', '}']).count()
    };
    line.text.find(['[', '{']).filter(is_lead_in).map_or(line, |bracket| line.after(bracket))
}

/// The line without its notes, if its cells are several squares and then words.
pub(super) fn without_notes(line: Word<'_>) -> Option<Word<'_>> {
    let is_square = |cell: &&str| cell.trim_matches(is_gap).parse().is_ok_and(is_mark);
    let cells = || line.text.split_inclusive([',', ';', '\t', '|']);
    let row = || {
        cells().take_while(|cell| {
            is_square(cell) || cell.chars().all(|mark| is_gap(mark) || mark.is_ascii_digit())
        })
    };
    let (head, notes) = line.text.split_at(row().map(str::len).sum());
    // In `. // top`, a square and a note share a cell.
    let has_square = notes.split(is_gap).any(|word| !word.is_empty() && word.chars().all(is_mark))
        || notes.trim_start_matches(is_gap).starts_with(|mark| is_dot(mark) || mark == '#' || mark == '*');
    let has_notes = is_title(notes) && row().filter(is_square).count() > 1 && !has_square;
    has_notes.then_some(Word { text: head, ..line })
}

/// The number of columns that a line of file letters or column numbers names.
fn labelled_columns(words: &[Word]) -> Option<usize> {
    let joined = words.iter().map(|word| word.text).collect::<String>().to_lowercase();
    let names: [fn(usize) -> String; 3] =
        [file_name, |column| column.to_string(), |column| (column + 1).to_string()];
    names.into_iter().find_map(|name| {
        let mut rest = joined.as_str();
        let count = (0..)
            .take_while(|&column| rest.strip_prefix(&name(column)).map(|after| rest = after).is_some())
            .count();
        rest.is_empty().then_some(count)
    })
}

fn numbers(words: &[Word]) -> Option<Vec<usize>> {
    let parts =
        words.iter().flat_map(|word| word.text.split(['x', 'X', '×'])).filter(|part| !part.is_empty());
    parts.map(|part| part.parse().ok()).collect()
}

/// Whether the words name the files, or give a size: `4`, `4 3` or `4x3`; but `4 X X` is a labelled row.
pub(super) fn is_note(words: &[Word]) -> bool {
    let ends_in_digit = |word: &Word| word.text.ends_with(|mark: char| mark.is_ascii_digit());
    words.last().is_some_and(|last| {
        ends_in_digit(last) && numbers(words).is_some_and(|numbers| matches!(numbers.len(), 1 | 2))
            || labelled_columns(words).is_some()
    })
}

/// Checks a size line or the file labels against the rows that were read.
pub(super) fn check_note(words: &[Word], size: Size) -> Result<()> {
    let (rows, columns) = (size.rows(), size.columns());
    let is_size = |numbers: Vec<usize>| numbers == [rows] || numbers == [rows, columns];
    if labelled_columns(words) == Some(columns) || numbers(words).is_some_and(is_size) {
        return Ok(());
    }
    let text = quote(&words.iter().map(|word| word.text).collect::<Vec<_>>().join(" "));
    Err(words[0].error(
        0,
        format_args!("{text} does not match the board, which has {rows} rows and {columns} columns"),
    ))
}

/// Takes the rank off either end of a row.
pub(super) fn take_rank<'a>(words: &mut Vec<Word<'a>>) -> Option<Word<'a>> {
    let is_rank = |word: &Word, count: usize| count > 1 && word.number().is_some();
    let before = words.first().is_some_and(|word| is_rank(word, words.len())).then(|| words.remove(0));
    let count = words.len();
    before.or(words.pop_if(|word| is_rank(word, count)))
}

/// A jump in the ranks means that a row is missing.
pub(super) fn check_ranks(ranks: &[Word]) -> Result<()> {
    let skips =
        |pair: &&[Word]| pair[0].number().zip(pair[1].number()).is_some_and(|(a, b)| a.abs_diff(b) != 1);
    ranks.windows(2).find(skips).map_or(Ok(()), |pair| {
        Err(pair[1].error(0, format_args!("rank {} does not follow rank {}", pair[1].text, pair[0].text)))
    })
}

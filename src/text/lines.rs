//! Splits a board's text into lines of words, and sets titles and labels aside.

use super::{
    fen::is_fen,
    word::{Word, is_mark, too_large},
};
use crate::{
    base::{Result, limits, quote, refuse},
    board::{Size, file_name},
    value::Target,
};

fn is_gap(mark: char) -> bool {
    mark.is_whitespace() || ",;|\"'“”‘’„`{}[]()│".contains(mark)
}

/// The words of one line. A list of lists, as in JSON, gives several lines.
fn split(number: usize, text: &str) -> Result<Vec<Vec<Word<'_>>>> {
    let mut lines = vec![Vec::new()];
    // Where the current word began, and the separators since the last one.
    let (mut began, mut separators) = (None, 0);
    for (column, (offset, mark)) in (1..).zip(text.char_indices().chain([(text.len(), ' ')])) {
        let words: &mut Vec<Word> = lines.last_mut().expect("there is always a line");
        if !is_gap(mark) {
            if began.is_none()
                && separators > 1
                && words.last().is_some_and(|word| word.text.chars().all(is_mark))
            {
                refuse!("line {number}, column {}: a cell is empty; write . for an open square", column - 1);
            }
            (began, separators) = (began.or(Some((offset, column))), 0);
            continue;
        }
        words.extend(began.take().map(|(start, column)| Word {
            text: &text[start..offset],
            line: number,
            column,
        }));
        separators += usize::from(",;\t|".contains(mark));
        if words.len().max(lines.len()) > limits::SIDE + 3 {
            return Err(too_large());
        }
        if mark == ']' {
            lines.push(Vec::new());
        }
    }
    lines.retain(|words| !words.is_empty());
    Ok(lines)
}

/// Whether a line is prose. A mistyped row must not pass for one, so it needs a real word and
/// few marks.
fn is_title(text: &str) -> bool {
    let letters = text
        .chars()
        .filter(|&mark| mark.is_alphabetic() && !is_mark(mark))
        .collect::<std::collections::BTreeSet<_>>();
    letters.len() >= 2
        && 3 * text.matches(['.', '#', '*']).count() < text.chars().filter(|&mark| !is_gap(mark)).count()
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

/// A board's text with everything but its rows set aside.
pub(super) struct Layout<'a> {
    pub lines: Vec<Vec<Word<'a>>>,
    /// Lines of numbers or file letters, which must agree with the rows.
    notes: Vec<Vec<Word<'a>>>,
    /// Where each outermost list in braces or brackets opens.
    pub lists: Vec<Word<'a>>,
}

impl<'a> Layout<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut layout = Self { lines: Vec::new(), notes: Vec::new(), lists: Vec::new() };
        let (mut ranks, mut depth) = (Vec::new(), 0_usize);
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines) {
            let is_rule = line.contains(['-', '=', '─'])
                && line.chars().all(|mark| is_gap(mark) || "-+=:─┌┐└┘├┤┬┴┼".contains(mark));
            let is_fence = line.trim_start().starts_with("```") && line.matches("```").count() == 1;
            if is_rule || is_fence {
                continue;
            }
            let is_heading =
                layout.lines.is_empty() && is_title(line) && !line.to_lowercase().contains("returns:");
            for (column, mark) in (1..).zip(line.chars()).filter(|_| !is_heading) {
                if depth == 0 && matches!(mark, '{' | '[') && layout.lists.len() < limits::SIDE {
                    layout.lists.push(Word { text: "", line: number, column });
                }
                depth = (depth + usize::from(matches!(mark, '{' | '[')))
                    .saturating_sub(usize::from(matches!(mark, '}' | ']')));
            }
            for mut words in split(number, line)? {
                if words[0].text.eq_ignore_ascii_case("returns:") {
                    words.remove(0);
                } else if labelled_columns(&words).is_some() || is_size_line(&words) {
                    layout.notes.push(std::mem::take(&mut words));
                } else if layout.lines.is_empty()
                    && !is_fen(words[0].text)
                    && (is_title(line)
                        || line.trim_start_matches(['#', ' ']).parse::<Target>().is_ok()
                            && line.contains('/'))
                {
                    words.clear();
                }
                let is_labelled = |word: &Word, count: usize| count > 1 && word.number().is_some();
                let before =
                    words.first().is_some_and(|word| is_labelled(word, words.len())).then(|| words.remove(0));
                let after = words
                    .last()
                    .is_some_and(|word| is_labelled(word, words.len()))
                    .then(|| words.pop())
                    .flatten();
                ranks.extend(before.or(after));
                layout.lines.extend((!words.is_empty()).then_some(words));
                if layout.lines.len().max(layout.notes.len()) > limits::SIDE {
                    return Err(too_large());
                }
            }
        }
        if let Some(list) = layout.lists.last().filter(|_| depth > 0) {
            return Err(list.error(0, "this list is never closed, so rows may be missing"));
        }
        // A jump in the ranks means that a row is missing.
        match ranks
            .windows(2)
            .find(|pair| pair[0].number().zip(pair[1].number()).is_some_and(|(a, b)| a.abs_diff(b) != 1))
        {
            Some(pair) => {
                Err(pair[1]
                    .error(0, format_args!("rank {} does not follow rank {}", pair[1].text, pair[0].text)))
            }
            None => Ok(layout),
        }
    }

    /// Checks the size line and the file labels against the rows that were read.
    pub fn check_notes(&self, size: Size) -> Result<()> {
        for words in &self.notes {
            let text = words.iter().map(|word| word.text).collect::<Vec<_>>().join(" ");
            let agrees = match numbers(words).as_deref() {
                _ if labelled_columns(words) == Some(size.columns()) => true,
                Some(&[rows]) => rows == size.rows(),
                Some(&[rows, columns]) => (rows, columns) == (size.rows(), size.columns()),
                _ => false,
            };
            if !agrees {
                return Err(words[0].error(
                    0,
                    format_args!(
                        "{} does not match the board, which has {} rows and {} columns",
                        quote(&text),
                        size.rows(),
                        size.columns()
                    ),
                ));
            }
        }
        Ok(())
    }
}

fn numbers(words: &[Word]) -> Option<Vec<usize>> {
    let parts =
        words.iter().flat_map(|word| word.text.split(['x', 'X', '×'])).filter(|part| !part.is_empty());
    parts.map(|part| part.parse().ok()).collect()
}

/// `4`, `4 3` or `4x3`; but `4 X X` is a labelled row.
fn is_size_line(words: &[Word]) -> bool {
    let ends_in_digit = words[words.len() - 1].text.ends_with(|mark: char| mark.is_ascii_digit());
    ends_in_digit && numbers(words).is_some_and(|numbers| matches!(numbers.len(), 1 | 2))
}

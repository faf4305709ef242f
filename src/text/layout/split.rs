//! Splits the lines of a board's text into rows of words and blank cells.

use crate::{
    base::{Result, limits},
    text::word::{Word, is_bar, is_gap, is_quote, too_large},
};

/// The squares of the widest row, with a label and a margin on each side.
const MOST_WORDS: usize = limits::SIDE + 4;

/// What parts the cells of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Parting {
    #[default]
    Spaces,
    Tabs,
    Commas,
    Bars,
    Brackets,
}

#[derive(Default)]
pub(super) struct Row<'a> {
    pub words: Vec<Word<'a>>,
    pub parting: Parting,
}

impl<'a> Row<'a> {
    /// A spreadsheet can pad a row with any number of blanks, so those past the limit are dropped.
    fn push(&mut self, word: Word<'a>) -> Result<()> {
        match self.words.len() {
            ..=MOST_WORDS => self.words.push(word),
            _ if word.is_blank() => {}
            _ => return Err(too_large()),
        }
        Ok(())
    }

    pub fn filled(&self) -> impl Iterator<Item = &Word<'a>> {
        self.words.iter().filter(|word| !word.is_blank())
    }
}

/// How JSON and Python write a cell with nothing in it.
pub(super) fn is_null(word: &str) -> bool {
    ["null", "None", "nan", "NaN"].contains(&word)
}

/// Whether a line has a box round each square, as in `[ ][N][ ]`.
fn has_boxes(line: &str) -> bool {
    let mut boxes = line.split('[').skip(1);
    boxes.clone().count() > 1 && boxes.all(|rest| rest.chars().nth(1) == Some(']'))
}

/// The row of a line that is no part of a list.
pub(super) fn cells(line: Word<'_>) -> Result<Row<'_>> {
    let (parting, is_separator): (_, fn(char) -> bool) = match line.text {
        text if has_boxes(text) => (Parting::Brackets, |mark| mark == '['),
        text if text.contains(is_bar) => (Parting::Bars, |mark| is_bar(mark) || mark == ',' || mark == ';'),
        text if text.contains([',', ';']) => (Parting::Commas, |mark| mark == ',' || mark == ';'),
        text if text.contains('\t') => (Parting::Tabs, |mark| mark == '\t'),
        _ => (Parting::Spaces, |_| false),
    };
    let mut row = Row { words: Vec::new(), parting };
    for (index, cell) in line.split(is_separator).enumerate() {
        let is_margin = index == 0 && matches!(parting, Parting::Spaces | Parting::Brackets);
        if cell.is_blank() && !is_margin {
            row.push(cell)?;
        }
        cell.words().try_for_each(|word| row.push(word))?;
    }
    // Fairy-Stockfish puts a star after the rank of the side to move.
    if let [_, .., rank, star] = &row.words[..]
        && (parting == Parting::Bars && rank.number().is_some() && star.text == "*")
    {
        row.words.pop();
    }
    Ok(row)
}

/// Follows lists in brackets or braces from line to line.
#[derive(Default)]
pub(super) struct Lists<'a> {
    pub depth: usize,
    /// Where each outermost list opens.
    pub openings: Vec<Word<'a>>,
    /// Whether an item is a row of separate squares: an inner list, or a string such as `"N . ."`.
    pub has_rows_of_cells: bool,
    /// The first string that has a space beside something else.
    pub spaced: Option<Word<'a>>,
    /// The first outermost list with nothing in it, which is how TopCoder says "impossible".
    pub empty: Option<Word<'a>>,
    row: Row<'a>,
    has_item: bool,
    /// Whether the outermost list has had a word.
    is_filled: bool,
}

impl<'a> Lists<'a> {
    pub fn takes(&self, line: &str) -> bool {
        let is_diagram =
            has_boxes(line) || line.split(['[', '{']).next().is_some_and(|head| head.contains(is_bar));
        let has_empty_strings =
            !line.contains([',', ';', '\t', '|']) && line.split(' ').any(|word| word == "\"\"");
        self.depth > 0
            || has_empty_strings
            || line.trim_start().starts_with("((")
            || line.contains(['[', '{']) && !is_diagram
    }

    /// The rows that end on this line.
    pub fn split(&mut self, line: Word<'a>) -> Result<Vec<Row<'a>>> {
        // Round brackets count only in a list, or where they open like Python's tuple of tuples.
        let has_tuples = line.text.trim_start().starts_with("((");
        // Where the current word began, and the current string with the words before it.
        let (mut rows, mut began, mut string) = (Vec::new(), None, None);
        let marks = line.text.char_indices().chain([(line.text.len(), ' ')]);
        for (column, (offset, mark)) in (line.column..).zip(marks) {
            let since =
                |(start, column): (usize, usize)| Word { text: &line.text[start..offset], column, ..line };
            if !is_gap(mark) {
                began = began.or(Some((offset, column)));
                continue;
            }
            if let Some(word) = began.take().map(since) {
                self.add(if is_null(word.text) { Word { text: "", ..word } } else { word })?;
            }
            let (here, is_bare) = (since((offset, column)), string.is_none());
            let is_row_end = match mark {
                _ if is_quote(mark) && is_bare => {
                    string = Some(((offset + mark.len_utf8(), column + 1), self.row.words.len()));
                    false
                }
                _ if is_quote(mark)
                    && let Some((start, before)) = string.take() =>
                {
                    self.end_string(since(start), before)?
                }
                ',' | ';' if !std::mem::take(&mut self.has_item) && (self.depth > 0 || !is_bare) => {
                    return Err(here.error(0, "a cell is empty; write . for an open square"));
                }
                // As in MATLAB.
                ';' => self.depth == 1 && self.row.words.len() > 1,
                '[' | '{' | '(' if mark != '(' || has_tuples || self.depth > 0 => self.open(here)?,
                ']' | '}' | ')' if mark != ')' || self.depth > 0 => self.close(),
                _ => false,
            };
            rows.extend(is_row_end.then(|| self.take_row()).flatten());
            if rows.len() > MOST_WORDS {
                return Err(too_large());
            }
        }
        // An inner list may be wrapped, or have each square on a line of its own.
        let goes_on = self.depth > 1
            && (line.text.trim_end().ends_with(|mark| mark == ',' || is_quote(mark))
                || self.row.words.last().is_some_and(Word::is_blank));
        rows.extend((!goes_on).then(|| self.take_row()).flatten());
        Ok(rows)
    }

    fn add(&mut self, word: Word<'a>) -> Result<()> {
        (self.has_item, self.is_filled) = (true, true);
        self.row.push(word)
    }

    fn take_row(&mut self) -> Option<Row<'a>> {
        let words = std::mem::take(&mut self.row.words);
        (!words.is_empty()).then_some(Row { words, parting: Parting::Brackets })
    }

    /// Each of these three returns whether a row ends there.
    fn end_string(&mut self, string: Word<'a>, words_before: usize) -> Result<bool> {
        if !string.is_cell() && string.text.contains(' ') {
            self.spaced = self.spaced.or(Some(string));
        }
        if string.is_blank() {
            self.add(string)?;
        }
        let is_row = self.row.words.len() > words_before + 1;
        self.has_rows_of_cells |= is_row;
        Ok(is_row)
    }

    fn open(&mut self, place: Word<'a>) -> Result<bool> {
        if self.depth.max(self.openings.len()) > MOST_WORDS {
            return Err(place.error(0, "there are more lists than any board needs"));
        }
        if self.depth == 0 {
            self.openings.push(place);
            self.is_filled = false;
        }
        (self.depth, self.has_item) = (self.depth + 1, false);
        self.has_rows_of_cells |= self.depth > 1;
        Ok(false)
    }

    fn close(&mut self) -> bool {
        if self.depth == 1 && !self.is_filled {
            self.empty = self.empty.or(self.openings.last().copied());
        }
        (self.depth, self.has_item) = (self.depth.saturating_sub(1), true);
        true
    }
}

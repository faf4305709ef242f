//! Finds the rows in a board's text, and sets everything else aside.

mod blanks;
mod labels;
mod split;

use labels::{
    check_note, check_ranks, denial_on, is_fence, is_note, is_rule, is_title, without_lead_in, without_notes,
};
use split::{Lists, Parting, Row, cells};

use super::{
    fen::{fen_on, goes_with_fen},
    word::{Word, is_bar, is_dot, is_gap, is_mark, is_start, too_large},
};
use crate::{
    base::{Error, Result, limits, refuse},
    board::Size,
};

const ROW_OR_TITLE: &str = "this could be part of a title or the top row; remove the words beside the row";

/// A board's text with everything but its rows and its FEN set aside.
#[derive(Default)]
pub(super) struct Layout<'a> {
    pub rows: Vec<Vec<Word<'a>>>,
    pub fen: Option<Word<'a>>,
    /// Where each outermost list in braces or brackets opens.
    pub lists: Vec<Word<'a>>,
    /// Whether each row is known to be one, though its words are single squares.
    pub has_rows_of_cells: bool,
    /// The line of the rule under a Markdown table's first row.
    pub header_rule: Option<usize>,
    /// Lines of numbers or file letters, which must agree with the rows.
    notes: Vec<Vec<Word<'a>>>,
    /// On a board with no dots, the ruled lines that have only dashes.
    dashes: Vec<Word<'a>>,
    /// The squares with which a title begins or ends.
    title_squares: Vec<Vec<Word<'a>>>,
    /// The cells of a title that has blank ones and several others, as a top row with marks of its own would.
    title_cells: Vec<Word<'a>>,
    /// Where it says that there is no board.
    denial: Option<Word<'a>>,
}

/// The first pass, which cannot know yet what a blank cell means.
#[derive(Default)]
struct Scan<'a> {
    /// Each with whether it looks like a note.
    rows: Vec<(Row<'a>, bool)>,
    fen: Option<Word<'a>>,
    lists: Lists<'a>,
    rules: Vec<Word<'a>>,
    /// The lengths of the lines that have spaces alone, and where the first of each is.
    spaces: std::collections::BTreeMap<usize, Word<'a>>,
    /// The line of the last title, if it is padded to the table's width.
    padded_title: Option<usize>,
    title_squares: Vec<Vec<Word<'a>>>,
    title_cells: Vec<Word<'a>>,
    /// Rows with squares, notes, and rows of blanks.
    counts: [usize; 3],
    denial: Option<Word<'a>>,
    /// The first row that had a note beside it.
    noted: Option<Word<'a>>,
    /// Titles, and lines with no square.
    idle_lines: usize,
}

fn filled<'a>(row: &Row<'a>) -> Vec<Word<'a>> {
    row.filled().copied().collect()
}

/// The runs of squares and blanks at a title's ends, but for a decoration such as `###`.
fn squares_at_ends<'a>(title: &[Word<'a>]) -> Vec<Vec<Word<'a>>> {
    let is_decoration =
        |run: &[Word]| matches!(run, [only] if only.text.chars().all(|mark| mark == '#' || mark == '*'));
    let runs = || title.split(|word| !word.is_blank() && !blanks::is_squares(word));
    let ends = [runs().next(), runs().next_back()].into_iter().flatten();
    ends.filter(|run| run.iter().any(blanks::is_squares) && !is_decoration(run))
        .map(<[Word]>::to_vec)
        .collect()
}

impl<'a> Scan<'a> {
    fn read(&mut self, line: Word<'a>) -> Result<()> {
        self.idle_lines += usize::from(!line.text.contains(is_mark));
        if self.idle_lines > limits::IDLE {
            refuse!(Limit, "more than {} lines have no square", limits::IDLE);
        }
        let runs = || line.text.split(|mark| is_mark(mark) || mark == ']');
        if line.text.len() > limits::IDLE && runs().any(|run| run.len() > limits::IDLE) {
            refuse!(Limit, "line {}: more than {} bytes in a row have no square", line.line, limits::IDLE);
        }
        if line.text.matches(['[', '{', '(']).nth(2 * limits::SIDE).is_some() {
            return Err(line.error(0, "this line has more brackets than any board needs"));
        }
        if is_fence(line.text) {
            return Ok(());
        }
        self.denial = self.denial.or_else(|| denial_on(line));
        if is_rule(line.text) {
            self.rules.extend((self.rules.len() <= limits::SIDE).then_some(line));
            return Ok(());
        }
        if (2..=limits::SIDE).contains(&line.text.len()) && line.text.bytes().all(|byte| byte == b' ') {
            self.spaces.entry(line.text.len()).or_insert(line);
        }
        let line = without_lead_in(line);
        if let Some(fen) = fen_on(line)? {
            return match self.fen.replace(fen) {
                Some(_) => Err(fen.error(0, "a second FEN; give one board")),
                None => Ok(()),
            };
        }
        if self.fen.is_some() && goes_with_fen(line.text) {
            return Ok(());
        }
        let cut = without_notes(line).filter(|_| !self.lists.takes(line.text));
        let line = cut.inspect(|&row| self.noted = self.noted.or(Some(row))).unwrap_or(line);
        if self.counts[0] == 0 && self.fen.is_none() && is_title(line.text) {
            let row = cells(line)?;
            if !is_note(&filled(&row)) {
                self.rows.retain(|&(_, is_note)| is_note);
                self.padded_title = row.words.iter().find(|word| word.is_blank()).map(|word| word.line);
                self.title_squares = squares_at_ends(&row.words);
                let is_like_row = self.padded_title.is_some() && row.filled().count() > 1;
                self.title_cells = if is_like_row { row.words } else { Vec::new() };
                self.idle_lines += usize::from(line.text.contains(is_mark));
                return Ok(());
            }
        }
        let rows = if self.lists.takes(line.text) { self.lists.split(line)? } else { vec![cells(line)?] };
        rows.into_iter().filter(|row| !row.words.is_empty()).try_for_each(|row| self.add(row))
    }

    fn add(&mut self, row: Row<'a>) -> Result<()> {
        let words = filled(&row);
        let is_note = is_note(&words);
        let count = &mut self.counts[if words.is_empty() { 2 } else { usize::from(is_note) }];
        *count += 1;
        match *count {
            ..=limits::SIDE => {}
            // One too many is enough to refuse them, if they turn out to be rows.
            count if words.is_empty() && count > limits::SIDE + 1 => return Ok(()),
            count if count > limits::SIDE + 2 => return Err(too_large()),
            _ => {}
        }
        self.rows.push((row, is_note));
        Ok(())
    }

    fn words(&self) -> impl Iterator<Item = &Word<'a>> {
        self.rows.iter().filter(|(_, is_note)| !is_note).flat_map(|(row, _)| &row.words)
    }

    fn has(&self, is_wanted: impl Fn(char) -> bool) -> bool {
        self.words().any(|word| word.text.contains(&is_wanted))
    }
}

impl<'a> Layout<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut scan = Scan::default();
        Word::lines(text).try_for_each(|line| scan.read(line))?;
        if let Some(list) = scan.lists.openings.last().filter(|_| scan.lists.depth > 0) {
            return Err(list.error(0, "this list is never closed, so rows may be missing"));
        }
        let has_dots = scan.has(|mark| is_dot(mark) || mark == '…');
        let has_no_open_mark = !has_dots && !scan.has(|mark| mark == 'X' || mark == 'x');
        // A line of tabs under a plain row or a FEN is no row.
        let is_parted = |(row, _): &(Row, bool)| {
            row.parting != Parting::Spaces && (row.parting != Parting::Tabs || row.filled().next().is_some())
        };
        let is_grid = !has_dots
            && scan.words().all(|word| word.is_cell() || word.is_blank() || word.number().is_some())
            && (scan.rows.iter().any(is_parted) || scan.counts[0] == 0 && scan.fen.is_none());
        if let Some(row) = scan.noted.filter(|_| is_grid) {
            return Err(row.error(
                0,
                "this row has a note, so blank cells could be squares or notes; write . for each open square",
            ));
        }
        let (notes, rows): (Vec<_>, Vec<_>) = std::mem::take(&mut scan.rows)
            .into_iter()
            .partition(|(row, is_note)| *is_note && !(is_grid && blanks::is_blank_but_for_rank(row)));
        let mut rows: Vec<Row> = rows.into_iter().map(|(row, _)| row).collect();
        let ranks = match is_grid {
            true => blanks::fill(&mut rows, &scan.rules, scan.padded_title)?,
            false => blanks::trim(&mut rows)?,
        };
        check_ranks(&ranks)?;
        if has_no_open_mark
            && let Some(place) = scan.lists.spaced.or_else(|| spaces_as_squares(text, &rows, &scan))
        {
            return Err(place.error(0, "a space cannot be a square; write . for an open one"));
        }
        let is_dashes = |rule: &Word| !has_dots && rule.text.chars().all(|mark| mark == '-' || is_gap(mark));
        let header_rule = rows.first().filter(|row| row.parting == Parting::Bars).and_then(|row| {
            scan.rules.iter().find(|rule| rule.line == row.words[0].line + 1 && rule.text.contains(is_bar))
        });
        Ok(Self {
            header_rule: header_rule.filter(|_| scan.rules.len() == 1).map(|rule| rule.line),
            rows: rows.into_iter().map(|row| row.words).collect(),
            fen: scan.fen,
            lists: scan.lists.openings,
            has_rows_of_cells: scan.lists.has_rows_of_cells,
            notes: notes.iter().map(|(row, _)| filled(row)).collect(),
            title_squares: scan.title_squares,
            title_cells: if is_grid { scan.title_cells } else { Vec::new() },
            denial: scan.denial.or(scan.lists.empty),
            dashes: scan.rules.into_iter().filter(is_dashes).collect(),
        })
    }

    /// Whether it neither adds to an answer that stands beside it, nor contradicts that.
    pub fn leaves_alone(&self, size: Option<Size>) -> bool {
        self.rows.is_empty() && self.fen.is_none() && size.is_none_or(|size| self.check(size).is_ok())
    }

    /// A row with a note passes for a title. This is the error if the start went with it.
    pub fn lost_start(&self) -> Option<Error> {
        let has_start = |words: &&Vec<Word>| words.iter().any(|word| word.text.contains(is_start));
        let lost = self.title_squares.iter().find(has_start).filter(|run| run.len() > 1 || !run[0].is_cell());
        lost.filter(|_| !self.rows.iter().any(|row| has_start(&row))).map(|run| run[0].error(0, ROW_OR_TITLE))
    }

    /// Checks what was set aside against the board that was read.
    pub fn check(&self, size: Size) -> Result<()> {
        if let Some(denial) = self.denial {
            return Err(
                denial.error(0, "this says \"impossible\", and there is a board too; give one answer")
            );
        }
        let may_be_row = |rule: &&Word| rule.text.matches('-').count() == size.columns();
        if let Some(rule) = self.dashes.iter().find(may_be_row).filter(|_| self.fen.is_none()) {
            return Err(
                rule.error(0, "these dashes could be a row or a ruled line; write . for an open square")
            );
        }
        for run in &self.title_squares {
            let squares: usize =
                run.iter().map(|word| if word.is_blank() { 1 } else { word.text.chars().count() }).sum();
            // In a grid, the note has a column of its own.
            let note = usize::from(run.iter().any(Word::is_blank));
            if squares > 1 && (squares..=squares + note).contains(&size.columns()) {
                return Err(run[0].error(0, ROW_OR_TITLE));
            }
        }
        if self.title_cells.len() == size.columns() {
            return Err(self.title_cells[0].error(
                0,
                "this could be a title or the top row; remove it, or use only . # and N in a row",
            ));
        }
        self.notes.iter().try_for_each(|words| check_note(words, size))
    }
}

/// Where rows with no separators show that their spaces are meant as squares: they are in a frame, they do not
/// line up, or a line of spaces is just as long.
fn spaces_as_squares<'a>(text: &'a str, rows: &[Row<'a>], scan: &Scan<'a>) -> Option<Word<'a>> {
    if let Some(row) =
        rows.first().filter(|row| row.parting == Parting::Bars && row.words.len() == 1 && rows.len() > 1)
    {
        return Some(row.words[0]);
    }
    let first = rows.first().filter(|_| rows.iter().all(|row| row.parting == Parting::Spaces))?;
    let is_aligned =
        |row: &&Row| row.words.iter().map(|word| word.column).eq(first.words.iter().map(|word| word.column));
    let length = Word::lines(text).nth(first.words[0].line - 1)?.text.chars().count();
    scan.spaces
        .get(&length)
        .copied()
        .or_else(|| rows.iter().find(|row| !is_aligned(row)).map(|row| row.words[0]))
}

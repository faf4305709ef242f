//! A list of targets, one to a line, plain or as a table.

use std::{collections::VecDeque, io::Read};

use super::{
    lines::Lines,
    table::{Columns, Kind, Splitter, delimiter_of, plain_target},
    word::is_prose,
};
use crate::{
    base::{Result, limits, refuse},
    problem::{Fields, Request},
    value::{DecimalMark, Target},
};

/// The most lines of prose that are held back to see whether a header follows.
const TITLE_LINES: usize = 20;

/// What a spreadsheet writes for a formula that failed.
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// What a row asks, and its cells if it has columns.
type Row = (Request, Vec<String>);

/// Streams the targets of a file in constant memory, each with its line number.
///
/// A bad line gives an error and the list goes on; only a failed read ends it. Empty lines, lines
/// that start with `#`, and a title above a header are skipped. A row with options is an error to the
/// iterator, and [`next_request`](Self::next_request) reads it.
pub struct TargetList<'a> {
    lines: Lines<'a>,
    row: String,
    columns: Option<Columns>,
    /// Whether a header may still come.
    at_top: bool,
    /// In their order. The last `titles` are errors only if no header follows.
    waiting: VecDeque<(usize, Result<Row>)>,
    titles: usize,
    decimal_mark: DecimalMark,
    /// If they are to be skipped: the rows so far whose status is `error`.
    pub(crate) error_rows: Option<usize>,
}

fn next_line(lines: &mut Lines) -> Result<Option<String>> {
    let mut line = String::new();
    Ok(lines.read(&mut line)?.then_some(line))
}

impl<'a> TargetList<'a> {
    /// Reads UTF-8, or UTF-16 with a byte order mark.
    pub fn new(input: impl Read + 'a) -> Self {
        Self::with_line_limit(input, limits::LINE_BYTES)
    }

    pub(crate) fn with_line_limit(input: impl Read + 'a, bytes: usize) -> Self {
        Self {
            lines: Lines::new(input, bytes),
            row: String::new(),
            columns: None,
            at_top: true,
            waiting: VecDeque::new(),
            titles: 0,
            decimal_mark: DecimalMark::default(),
            error_rows: None,
        }
    }

    /// The header, once a row has been read.
    pub(crate) fn fields(&self) -> Option<&Fields> {
        self.columns.as_ref().map(|columns| &columns.fields)
    }

    /// Whether the next call may wait for input, so that output should be flushed first.
    pub fn may_wait(&self) -> bool {
        let is_whole_row =
            |line: &str| line.starts_with(|mark: char| mark.is_ascii_digit()) && !line.contains('"');
        self.at_top || !self.lines.peek().is_some_and(is_whole_row)
    }

    /// Takes the row as the header, if it is a better one than we have.
    fn adopt_header(&mut self) -> bool {
        let is_better = |found: &Columns| {
            found.kind == Kind::Header || self.columns.as_ref().is_none_or(|known| found.kind > known.kind)
        };
        let Some(columns) = Columns::from_header(&self.row).filter(is_better) else { return false };
        if columns.kind == Kind::Header {
            self.waiting.truncate(self.waiting.len() - std::mem::take(&mut self.titles));
        }
        self.columns = Some(columns);
        true
    }

    /// Reads the row that begins with the last line. `None` if it holds no target.
    fn read_row(&mut self) -> Option<Result<Row>> {
        // Files that were joined end to end have each one's byte order mark.
        if self.row.starts_with('\u{feff}') {
            self.row.remove(0);
        }
        let is_filler = |mark: char| mark.is_whitespace() || ",;\"|".contains(mark);
        let content = self.row.trim_start_matches(is_filler);
        let is_tabled = self.columns.as_ref().is_some_and(|columns| !columns.is_foreign(content));
        // A Markdown table's rule has only dashes, and a spreadsheet may name its separator.
        let is_rule = is_tabled
            && content.contains("---")
            && content.chars().all(|mark| is_filler(mark) || "-:".contains(mark));
        let is_empty = content.is_empty() && self.row.matches('"').count().is_multiple_of(2);
        if is_empty || content.starts_with("```") || content.starts_with("sep=") || is_rule {
            return None;
        }
        // In a table, a cell such as #1 does not make its row a comment.
        let is_comment = content.starts_with(if is_tabled { "# " } else { "#" })
            && !SPREADSHEET_ERRORS.iter().any(|error| content.starts_with(error));
        let is_quoted = self.row.starts_with('"');
        let mut target = match &mut self.columns {
            _ if is_comment && !is_quoted => None,
            Some(columns) => match columns.splitter.cells(&mut self.row, || next_line(&mut self.lines)) {
                Ok(cells) if cells.iter().all(String::is_empty) => None,
                Ok(cells)
                    if let Some(count) = &mut self.error_rows
                        && columns.fields.is_error_row(&cells) =>
                {
                    *count += 1;
                    return None;
                }
                Ok(cells) => {
                    let text = cells.get(columns.fields.target[0]).map_or("", String::as_str);
                    let read = self.decimal_mark.check(text).and_then(|()| columns.read(&self.row, &cells));
                    Some(read.map(|request| (request, cells))).filter(|read| !is_comment || read.is_ok())
                }
                Err(error) => return Some(Err(error)),
            },
            None if is_comment => None,
            None => Some(
                self.decimal_mark.check(&self.row).and_then(|()| Ok((plain_target(&self.row)?, Vec::new()))),
            ),
        };
        if !self.at_top || matches!(target, Some(Ok(_))) {
            return target;
        }
        // A cell of a title or a header may have a line break too.
        if self.columns.is_none()
            && self.row.contains('"')
            && is_prose(&self.row)
            && (is_quoted || !is_comment)
        {
            let mut splitter = Splitter::new(delimiter_of(&self.row));
            if let Err(error) = splitter.cells(&mut self.row, || next_line(&mut self.lines)) {
                target = Some(Err(error));
            }
        }
        if self.adopt_header() { None } else { target }
    }

    /// The next target, with the options that its columns give.
    pub fn next_request(&mut self) -> Option<(usize, Result<Request>)> {
        self.next_row().map(|(number, row)| (number, row.map(|(request, _)| request)))
    }

    pub(crate) fn next_row(&mut self) -> Option<(usize, Result<Row>)> {
        while self.waiting.len() == self.titles {
            let number = self.lines.number + 1;
            let (target, may_be_title) = match self.lines.read(&mut self.row) {
                Ok(true) if let Some(target) = self.read_row() => (target, self.at_top),
                Ok(true) => continue,
                Ok(false) => {
                    self.titles = 0;
                    break;
                }
                Err(error) => (Err(error), false),
            };
            let is_title = may_be_title
                && target.is_err()
                && self.titles < TITLE_LINES
                && (self.titles > 0 || is_prose(&self.row))
                // Such a line is a row that stands above its header.
                && self.row.split([',', ';', '\t']).next().is_none_or(|cell| cell.parse::<Target>().is_err());
            self.titles = if is_title { self.titles + 1 } else { 0 };
            self.at_top &= target.is_err();
            self.waiting.push_back((number, target.map_err(|error| error.at(format_args!("line {number}")))));
        }
        self.waiting.pop_front()
    }
}

impl Iterator for TargetList<'_> {
    type Item = (usize, Result<Target>);

    fn next(&mut self) -> Option<Self::Item> {
        let (number, request) = self.next_request()?;
        let target = request.and_then(|request| match request.options.first() {
            Some((name, _)) => refuse!(
                "line {number}: here a row cannot have its own {name}; remove that column or rename it"
            ),
            None => Ok(request.target),
        });
        Some((number, target))
    }
}

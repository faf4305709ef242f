//! The rows and the header of a table of targets.

use csv_core::ReadFieldResult;

use super::encoding::too_long;
use crate::{
    base::{Result, limits, quote, refuse},
    problem::{Fields, Request},
    value::Target,
};

/// What separates the cells of a table with this header. Rarer marks win, since a title may hold a
/// comma or a space.
pub(super) fn delimiter_of(header: &str) -> u8 {
    let is_used =
        |mark: &u8| header.trim_matches(' ').split('"').step_by(2).any(|bare| bare.as_bytes().contains(mark));
    [b'\t', b';', b',', b'|', b' '].into_iter().find(is_used).unwrap_or(b',')
}

/// Parts rows into cells.
pub(super) struct Splitter {
    delimiter: u8,
    reader: csv_core::Reader,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, reader: csv_core::ReaderBuilder::new().delimiter(delimiter).build() }
    }

    /// The cells of the row that begins with `row`. While a quoted cell is open, the row grows by lines
    /// from `more`.
    pub fn cells(
        &mut self,
        row: &mut String,
        mut more: impl FnMut() -> Result<Option<String>>,
    ) -> Result<Vec<String>> {
        if self.delimiter == b' ' {
            return Ok(row.split_whitespace().map(str::to_owned).collect());
        }
        self.reader.reset();
        let (mut cells, mut cell, mut taken) = (Vec::new(), Vec::new(), 0);
        loop {
            let (rest, mut piece) = (&row.as_bytes()[taken..], [0; 64]);
            let is_line_end = rest.is_empty();
            let (state, read, written) =
                self.reader.read_field(if is_line_end { b"\n" } else { rest }, &mut piece);
            cell.extend_from_slice(&piece[..written]);
            taken += read;
            if let ReadFieldResult::Field { record_end } = state {
                cells.push(finished(&std::mem::take(&mut cell), row, self.delimiter)?);
                if record_end {
                    return Ok(cells);
                }
            } else if is_line_end {
                let Some(line) = more()? else {
                    refuse!("a quote is never closed, so the rest of the list is in one cell")
                };
                row.extend(["\n", &line]);
                if row.len() > limits::LINE_BYTES {
                    return Err(too_long("row, in which a quote is not closed,", limits::LINE_BYTES));
                }
            }
        }
    }
}

/// The cells of each line that has any, with its number. All are parted as the first is.
pub(crate) fn plain_rows(text: &str) -> impl Iterator<Item = (usize, Result<Vec<String>>)> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let mut splitter = Splitter::new(delimiter_of(lines.peek().map_or("", |(_, header)| header)));
    lines.map(move |(number, line)| (number, splitter.cells(&mut line.to_owned(), || Ok(None))))
}

/// The reader forgives a stray quote, and would let it swallow the rows up to the next one.
fn finished(cell: &[u8], row: &str, delimiter: u8) -> Result<String> {
    let cell = String::from_utf8_lossy(cell);
    let is_well_quoted = || row.contains(&format!("\"{}\"", cell.trim_end_matches(' ').replace('"', "\"\"")));
    // Two ditto marks make a cell that begins with a line break and ends with a delimiter.
    let is_ditto = cell.starts_with('\n') && cell.ends_with(delimiter as char);
    if cell.contains('\n') && (is_ditto || !is_well_quoted()) {
        refuse!("a stray quote makes one cell of {} lines: {}", cell.lines().count(), quote(&cell));
    }
    Ok(cell.trim().to_owned())
}

/// How sure it is that a line names columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// `# target, then a note`
    Phrase,
    /// `# p,q`, as numpy writes it.
    Comment,
    Header,
}

/// What a header line said.
pub(super) struct Columns {
    pub splitter: Splitter,
    pub kind: Kind,
    pub fields: Fields,
    indent: usize,
}

const MEASURES: [&str; 7] = ["obstacles", "area", "side", "squares", "degree", "edges", "count"];

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// A line of a list that has no columns.
pub(super) fn plain_target(line: &str) -> Result<Request> {
    line.trim_end_matches([',', ';', ' ', '\t']).parse::<Target>().map(Request::from)
}

impl Columns {
    pub fn from_header(line: &str) -> Option<Self> {
        let comment = line.strip_prefix("# ");
        let mut header = comment.unwrap_or(line).to_lowercase();
        let mut splitter = Splitter::new(delimiter_of(&header));
        let (names, delimiter) = (splitter.cells(&mut header, || Ok(None)).ok()?, splitter.delimiter);
        let fields = Fields::new(&names).filter(|_| comment.is_none() || names.len() > 1)?;
        let has_measure = names.len() == 2 && names.iter().any(|name| MEASURES.contains(&name.as_str()));
        // Words are more often a phrase, such as "my targets", than columns.
        if delimiter == b' ' && !has_measure && !fields.ignored().is_empty() {
            return None;
        }
        let is_punctuated = b",;".contains(&delimiter) && header.contains(&format!("{} ", delimiter as char));
        let may_be_phrase = is_punctuated || delimiter == b' ' && !has_measure;
        let kind = match comment {
            None => Kind::Header,
            _ if fields.target.len() == 2 || !may_be_phrase => Kind::Comment,
            _ => Kind::Phrase,
        };
        Some(Self { splitter, kind, fields, indent: indent(line) })
    }

    /// Whether a line shows that a comment above it named no columns, or none for this line.
    pub fn is_foreign(&self, line: &str) -> bool {
        let delimiter = self.splitter.delimiter;
        self.kind != Kind::Header && (delimiter == b' ' || !line.as_bytes().contains(&delimiter))
    }

    pub fn read(&self, row: &str, cells: &[String]) -> Result<Request> {
        if self.has_row_name(row, cells) {
            refuse!(
                "{} could be P and Q, or a row's number and its target; save the table as CSV, or write P/Q",
                quote(row)
            );
        }
        let by_columns = self.fields.read_target(cells);
        let is_in_doubt = self.kind == Kind::Phrase || by_columns.is_err() && self.is_foreign(row);
        match (by_columns, is_in_doubt.then(|| plain_target(row))) {
            (Ok(cell), Some(Ok(Request { target: whole, .. }))) if cell != whole => refuse!(
                "this is {cell} if the comment above is a header, and {whole} if not; remove its # or reword it"
            ),
            (Err(_), Some(whole)) if whole.is_ok() || self.is_foreign(row) => whole,
            (by_columns, _) => self.fields.request(by_columns?, cells),
        }
    }

    /// Whether two numbers under one name are laid out as pandas and R print a row's number.
    fn has_row_name(&self, row: &str, cells: &[String]) -> bool {
        let Some(cell) = cells.first().filter(|cell| self.fields.names().len() == 1 && !cell.contains('/'))
        else {
            return false;
        };
        let is_quoted_apart = row.trim().trim_matches('"').contains('"');
        cell.split_whitespace().count() == 2
            && (cell.contains("  ") || is_quoted_apart || indent(row) < self.indent)
    }
}

//! One board in any notation, or a stream with one on each line.

use std::{collections::VecDeque, io::Read};

use super::{
    board::{BoardText, XMeans},
    encoding::too_long,
    fen::fen_on,
    json_lines::check_json_size,
    lines::Lines,
    word::Word,
};
use crate::{
    base::{Error, Result, limits},
    board::Square,
};

/// What our commands print in a stream where they have no board.
const PLACEHOLDERS: [&str; 4] = ["impossible", "unknown", "none", "error"];

/// The boards of an input that has a JSON record or a FEN on each line, read as they come.
///
/// Each comes with its line's number. A line that says that there is no board gives a [`BoardText`]
/// with none. An atlas's header and blank lines are passed over.
///
/// ```
/// use returned_knight::BoardList;
///
/// let list = BoardList::open("N2/3/3\nimpossible\n".as_bytes(), None, None)?.expect("it is a stream");
/// assert_eq!(list.map(|(_, read)| read.unwrap().board.is_some()).collect::<Vec<_>>(), [true, false]);
/// assert_eq!(BoardList::open("N..\n...\n".as_bytes(), None, None)?.err().unwrap(), "N..\n...\n");
/// # Ok::<(), returned_knight::Error>(())
/// ```
pub struct BoardList<'a> {
    lines: Lines<'a>,
    x_means: Option<XMeans>,
    start: Option<Square>,
    /// The lines that were read to see whether it is a stream.
    waiting: VecDeque<(usize, String)>,
    has_failed: bool,
}

impl std::fmt::Debug for BoardList<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("BoardList").field("lines", &self.lines.number).finish_non_exhaustive()
    }
}

fn record(line: &str) -> Option<serde_json::Value> {
    (line.starts_with('{') && check_json_size(line).is_ok()).then(|| serde_json::from_str(line).ok())?
}

fn is_entry(line: &str) -> bool {
    PLACEHOLDERS.contains(&line)
        || record(line).is_some()
        || !matches!(fen_on(Word { text: line, line: 1, column: 1 }), Ok(None))
}

fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}

impl<'a> BoardList<'a> {
    /// It is a stream if it begins with a record or a FEN, and the next line is more than a note on that
    /// board. If not, this returns the whole text instead, for [`BoardText::parse_with_start`].
    pub fn open(
        input: impl Read + 'a,
        x_means: Option<XMeans>,
        start: Option<Square>,
    ) -> Result<Result<Self, String>> {
        let (mut lines, mut waiting) = (Lines::new(input, limits::FILE_BYTES), VecDeque::new());
        let (mut head, mut line) = (String::new(), String::new());
        while waiting.len() < 2 && lines.number < limits::IDLE && lines.read(&mut line)? {
            if head.len() + line.len() > limits::FILE_BYTES {
                return Err(too_long("input", limits::FILE_BYTES));
            }
            head.extend([&line, "\n"]);
            waiting.extend((!trimmed(&line).is_empty()).then(|| (lines.number, trimmed(&line).to_owned())));
        }
        if let [(_, first), (_, second)] = &*waiting.make_contiguous()
            && is_entry(first)
            && (is_entry(second)
                || PLACEHOLDERS.contains(&first.as_str())
                || BoardText::parse_with_start(&head, x_means, start).is_err())
        {
            return Ok(Ok(Self { lines, x_means, start, waiting, has_failed: false }));
        }
        drop((line, waiting));
        lines.finish(head).map(Err)
    }

    /// Whether the next board may have to be waited for, so that output should be flushed first.
    pub fn may_wait(&self) -> bool {
        self.waiting.is_empty() && self.lines.peek().is_none_or(|line| trimmed(line).is_empty())
    }

    /// The next line that is not empty.
    fn next_line(&mut self) -> Option<(usize, Result<String>)> {
        if let Some((number, line)) = self.waiting.pop_front() {
            return Some((number, Ok(line)));
        }
        let mut line = String::new();
        while !self.has_failed {
            match self.lines.read(&mut line) {
                Ok(false) => break,
                Ok(true) if trimmed(&line).is_empty() => {}
                read => {
                    self.has_failed = read.is_err();
                    return Some((self.lines.number, read.map(|_| trimmed(&line).to_owned())));
                }
            }
        }
        None
    }
}

impl Iterator for BoardList<'_> {
    type Item = (usize, Result<BoardText>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (number, line) = match self.next_line()? {
                (number, Ok(line)) => (number, line),
                (number, Err(error)) => return Some((number, Err(on_line(error, number)))),
            };
            let record = record(&line);
            let read = match record.as_ref().map_or(Some(line.as_str()), |record| record["status"].as_str()) {
                _ if record.as_ref().is_some_and(|record| record.get("atlas").is_some()) => continue,
                Some("error") => {
                    Err(Error::Input("the command that wrote this had an error here".to_owned()))
                }
                Some("unknown" | "none") => Ok(BoardText { board: None, rules: None }),
                // A FEN of one row may have no digit. Any other line may be just one row of a board.
                _ if is_entry(&line) || line.starts_with('{') || line.trim_matches('*') == "N" => {
                    BoardText::parse_with_start(&line, self.x_means, self.start)
                }
                _ => Err(Error::Input(
                    "this is no JSON record, and no FEN; in a stream, each line must be one".to_owned(),
                )),
            };
            return Some((number, read.map_err(|error| on_line(error, number))));
        }
    }
}

/// The parser saw one line alone, and so calls it the first.
fn on_line(error: Error, number: usize) -> Error {
    match error {
        Error::Input(ref text) if let Some(rest) = text.strip_prefix("line 1,") => {
            Error::Input(format!("line {number},{rest}"))
        }
        other => other.at(format_args!("line {number}")),
    }
}

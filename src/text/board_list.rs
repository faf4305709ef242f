//! One board in any notation, or a stream with one on each line.

use std::{
    collections::VecDeque,
    io::{BufRead, BufReader, Read},
};

use super::{
    board::{BoardText, XMeans},
    encoding::{decoded, read_text, unreadable},
    fen::is_fen,
};
use crate::base::{Error, Result, limits};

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
/// let list = BoardList::open("N2/3/3\nimpossible\n".as_bytes(), None)?.expect("it is a stream");
/// assert_eq!(list.map(|(_, read)| read.unwrap().board.is_some()).collect::<Vec<_>>(), [true, false]);
/// assert_eq!(BoardList::open("N..\n...\n".as_bytes(), None)?.err().unwrap(), "N..\n...\n");
/// # Ok::<(), returned_knight::Error>(())
/// ```
pub struct BoardList<'a> {
    /// `None` once it has ended or failed.
    input: Option<BufReader<Box<dyn Read + 'a>>>,
    x_means: Option<XMeans>,
    waiting: VecDeque<(usize, String)>,
    lines: usize,
}

impl std::fmt::Debug for BoardList<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("BoardList").field("lines", &self.lines).finish_non_exhaustive()
    }
}

fn record(line: &str) -> Option<serde_json::Value> {
    line.starts_with('{').then(|| serde_json::from_str(line).ok())?
}

fn is_entry(line: &str) -> bool {
    PLACEHOLDERS.contains(&line)
        || line.split_whitespace().next().is_some_and(is_fen)
        || record(line).is_some()
}

impl<'a> BoardList<'a> {
    /// It is a stream if it begins with a record or a FEN, and the next line is more than a note on that
    /// board. If not, this returns the whole text instead, for [`BoardText::parse`].
    pub fn open(input: impl Read + 'a, x_means: Option<XMeans>) -> Result<Result<Self, String>> {
        let mut list =
            Self { input: Some(BufReader::new(decoded(input))), x_means, waiting: VecDeque::new(), lines: 0 };
        let mut head = Vec::new();
        while list.waiting.len() < 2 && list.input.is_some() && head.len() as u64 <= limits::FILE_BYTES {
            head.extend(list.read_line()?);
        }
        if let [(_, first), (_, second), ..] = &*list.waiting.make_contiguous()
            && is_entry(first)
            && (is_entry(second)
                || PLACEHOLDERS.contains(&first.as_str())
                || BoardText::parse(&format!("{first}\n{second}"), x_means).is_err())
        {
            return Ok(Ok(list));
        }
        match list.input {
            Some(rest) => read_text(head.chain(rest)),
            None => read_text(&head[..]),
        }
        .map(Err)
    }

    /// Whether the next board may have to be waited for, so that output should be flushed first.
    pub fn may_wait(&self) -> bool {
        self.waiting.is_empty() && self.input.as_ref().is_some_and(|input| !input.buffer().contains(&b'\n'))
    }

    /// Returns the bytes as they were.
    fn read_line(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let Some(mut input) = self.input.take() else { return Ok(bytes) };
        (&mut input).take(limits::FILE_BYTES + 1).read_until(b'\n', &mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Err(Error::Limit(format!(
                "the input is longer than the limit of {} MiB",
                limits::FILE_BYTES >> 20
            )));
        }
        self.input = bytes.ends_with(b"\n").then_some(input);
        for line in String::from_utf8_lossy(&bytes).lines().flat_map(|line| line.split('\r')).map(str::trim) {
            self.lines += 1;
            self.waiting.extend((!line.is_empty()).then(|| (self.lines, line.to_owned())));
        }
        Ok(bytes)
    }
}

impl Iterator for BoardList<'_> {
    type Item = (usize, Result<BoardText>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Some((number, line)) = self.waiting.pop_front() else {
                self.input.as_ref()?;
                match self.read_line() {
                    Ok(_) => continue,
                    Err(error) => return Some((self.lines + 1, Err(error))),
                }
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
                    BoardText::parse(&line, self.x_means)
                }
                _ => Err(Error::Input(
                    "this is no JSON record, and no FEN with a start N; in a stream, each line must be one"
                        .to_owned(),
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

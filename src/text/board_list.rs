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

/// What `solve` prints in a stream where it has no board.
const PLACEHOLDERS: [&str; 3] = ["impossible", "unknown", "error"];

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
    /// It is a stream if its first two lines are each a record or a FEN. If not, this returns the whole
    /// text instead, for [`BoardText::parse`].
    pub fn open(input: impl Read + 'a, x_means: Option<XMeans>) -> Result<Result<Self, String>> {
        let mut list =
            Self { input: Some(BufReader::new(decoded(input))), x_means, waiting: VecDeque::new(), lines: 0 };
        let mut head = Vec::new();
        while list.waiting.len() < 2 && list.input.is_some() && head.len() as u64 <= limits::FILE_BYTES {
            head.extend(list.read_line()?);
        }
        if list.waiting.len() >= 2 && list.waiting.iter().take(2).all(|(_, line)| is_entry(line)) {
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
            let has_none = match record(&line) {
                Some(record) if record.get("atlas").is_some() => continue,
                Some(record) => matches!(record["status"].as_str(), Some("unknown" | "error")),
                None => PLACEHOLDERS.contains(&line.as_str()),
            };
            let read = if has_none {
                Ok(BoardText { board: None, rules: None })
            } else {
                BoardText::parse(&line, self.x_means)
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

//! A board in any of its notations.

use std::str::FromStr;

use super::{
    fen::expand_fen,
    json_lines::check_json_size,
    layout::Layout,
    version::check_format,
    word::{Word, is_dot, is_gap, is_mark, is_start, too_large},
};
use crate::{
    base::{Error, Result, limits, refuse},
    board::{Board, Map, Rules, Size, Square, square_name},
    problem::{Problem, Status},
};

/// What `X` stands for. Sources disagree, so a board with an `X` needs this said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum XMeans {
    /// `X` is an obstacle, like `#`.
    Obstacle,
    /// `X` is open and `.` is then an obstacle, as in OEIS diagrams.
    Open,
}

/// What a text says: a board, or that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardText {
    /// `None` for "impossible", written as that word, `{ }`, `[]` or `0`.
    pub board: Option<Board>,
    /// The rules that a JSON record names.
    pub rules: Option<Rules>,
}

/// What the user has said about a board, beside its text.
#[derive(Clone, Copy)]
struct Given {
    x_means: Option<XMeans>,
    start: Option<Square>,
    needs_start: bool,
}

impl BoardText {
    /// Reads any of the forms in `docs/input.md`.
    pub fn parse(text: &str, x_means: Option<XMeans>) -> Result<Self> {
        Self::parse_with_start(text, x_means, None)
    }

    /// As [`parse`](Self::parse), with the start for a board that marks none. Fails if it marks another.
    pub fn parse_with_start(text: &str, x_means: Option<XMeans>, start: Option<Square>) -> Result<Self> {
        let (map, rules) = read(text, Given { x_means, start, needs_start: true })?;
        Ok(Self { board: map.map(with_start), rules })
    }
}

impl Map {
    /// Reads a board as [`BoardText::parse_with_start`] does, but needs no start.
    pub fn parse(text: &str, x_means: Option<XMeans>, start: Option<Square>) -> Result<Self> {
        let (map, rules) = read(text, Given { x_means, start, needs_start: false })?;
        Ok(Self { rules, ..map.ok_or_else(no_board)? })
    }
}

fn no_board() -> Error {
    Error::Input("the input says \"impossible\", and holds no board".to_owned())
}

fn with_start(Map { size, open, start, .. }: Map) -> Board {
    Board::from_parts(size, open, start.expect("it was read as needing a start"))
}

/// The squares, unless the text says "impossible", and the rules that it names.
fn read(text: &str, given: Given) -> Result<(Option<Map>, Option<Rules>)> {
    let text = text.trim_start_matches('\u{feff}');
    if let Some([before, record, after]) = json_object(text) {
        let (map, rules) = read_record(record, given)?;
        let is_idle =
            |text| Layout::new(text).is_ok_and(|layout| layout.leaves_alone(map.as_ref().map(Map::size)));
        // Brackets round the record are no list of their own.
        let head = before.trim_end_matches(|mark| is_gap(mark) && mark != ']');
        let tail = after.trim_start_matches(|mark| is_gap(mark) && mark != '[');
        if !is_idle(head) || !is_idle(tail) {
            refuse!(
                "line {}: this JSON record has another answer beside it; give one",
                before.matches('\n').count() + 1
            );
        }
        return Ok((map, rules));
    }
    let bare: String = text
        .chars()
        .filter(|&mark| !mark.is_whitespace() && !"`\"".contains(mark))
        .take(32)
        .collect::<String>()
        .to_lowercase();
    if ["{}", "[]", "0", "impossible", "infeasible"].contains(&bare.trim_start_matches("returns:")) {
        return Ok((None, None));
    }
    let is_bit = |mark: char| mark == '0' || mark == '1';
    if text.matches(is_bit).nth(3).is_some()
        && text.trim().contains('\n')
        && text.chars().all(|mark| is_bit(mark) || is_gap(mark))
    {
        refuse!(
            "in a grid of 0s and 1s, either could be the obstacle; write . for an open square and # for an obstacle"
        );
    }
    let layout = Layout::new(text)?;
    let map = read_board(&layout, given).map_err(|error| layout.lost_start().unwrap_or(error))?;
    layout.lost_start().filter(|_| map.start.is_none()).map_or(Ok(()), Err)?;
    layout.check(map.size)?;
    Ok((Some(map), None))
}

fn read_record(json: &str, given: Given) -> Result<(Option<Map>, Option<Rules>)> {
    check_json_size(json)?;
    let malformed = |error| Error::Input(format!("this is not one JSON record: {error}"));
    #[derive(serde::Deserialize)]
    struct Loose {
        format: Option<u64>,
        board: Option<Vec<String>>,
        status: Option<Status>,
        #[serde(default)]
        query: Problem,
    }
    let record: Loose = serde_json::from_str(json).map_err(malformed)?;
    if record.format.is_some() {
        check_format(record.format)?;
    }
    match (&record.board, record.status == Some(Status::Infeasible)) {
        (None, false) => refuse!("the JSON record has no board"),
        (Some(_), true) => refuse!("the JSON record says \"infeasible\", and also has a board"),
        _ => {}
    }
    let map = record.board.map(|rows| read_record_rows(&rows, given)).transpose()?;
    Ok((map, record.format.map(|_| record.query.rules)))
}

/// The JSON object in a text, between what precedes and follows it. A TopCoder literal has no `":`.
fn json_object(text: &str) -> Option<[&str; 3]> {
    let (first, last) = (text.find('{')?, text.rfind('}')?);
    let object = text.get(first..=last)?;
    let has_key = object.split('"').skip(2).step_by(2).any(|between| between.trim_start().starts_with(':'));
    has_key.then(|| [&text[..first], object, &text[last + 1..]])
}

/// An engine prints a position both as a diagram and as FEN.
fn read_board(layout: &Layout, given: Given) -> Result<Map> {
    let Some(fen) = layout.fen else { return read_rows(layout, given) };
    let rows = expand_fen(fen)?;
    let rows: Vec<_> = rows.iter().map(|(place, text)| vec![Word { text, ..*place }]).collect();
    let board = assemble(&rows, given)?;
    match layout.rows.first().map(|row| row[0]) {
        Some(row) if row.line > fen.line => Err(row.error(0, "unexpected text after the FEN")),
        Some(_) if read_rows(layout, given)? != board => {
            Err(fen.error(0, "this FEN is not the board that is drawn above it; give one board"))
        }
        _ => Ok(board),
    }
}

fn read_rows(layout: &Layout, given: Given) -> Result<Map> {
    let (lines, is_list) = (&layout.rows[..], !layout.lists.is_empty());
    let word_is_row = match lines.iter().flatten().all(Word::is_cell) {
        true => is_list && lines.len() == 1 && !layout.has_rows_of_cells,
        false => is_list || lines.len() == 1,
    };
    if word_is_row {
        if let Some(second) = layout.lists.get(1) {
            return Err(second.error(0, "a second list; give one board"));
        }
        return assemble(&lines.iter().flatten().map(|&word| vec![word]).collect::<Vec<_>>(), given);
    }
    if let Some(words) = lines.iter().find(|words| {
        words.len() > 1
            && !words.iter().all(Word::is_cell)
            && words.iter().all(|word| word.text.chars().all(is_mark))
    }) {
        return Err(words[1].error(
            0,
            "a second group of squares on one line; put one row on each line, or all rows on one",
        ));
    }
    let board = assemble(lines, given)?;
    // Rows may be double-spaced, but an odd gap is a lost row or a second board.
    let place =
        |row: &[Word]| row[0].line - usize::from(layout.header_rule.is_some_and(|rule| rule < row[0].line));
    let gaps = || lines.windows(2).map(|pair| (place(&pair[1]) - place(&pair[0]), pair[1][0]));
    let least = gaps().map(|(gap, _)| gap).min();
    match gaps().find(|&(gap, _)| !is_list && Some(gap) > least) {
        Some((_, row)) => {
            Err(row.error(0, "a line with no squares comes before this row; remove it, or give one board"))
        }
        None => Ok(board),
    }
}

/// Makes a board from rows that are each a list of words.
fn assemble(rows: &[Vec<Word>], Given { x_means, start: given, needs_start }: Given) -> Result<Map> {
    if rows.len() > limits::SIDE {
        return Err(too_large());
    }
    let dot_is_open =
        x_means != Some(XMeans::Open) || !rows.iter().flatten().any(|word| word.text.contains(['X', 'x']));
    let (mut open, mut start, mut width) = (Vec::new(), None, None);
    for row in rows {
        let before = open.len();
        for (word, (offset, mark)) in
            row.iter().flat_map(|word| word.text.chars().enumerate().map(move |mark| (word, mark)))
        {
            match mark {
                _ if is_dot(mark) => open.push(dot_is_open),
                // Word processors turn three dots into one character.
                '…' => open.extend([dot_is_open; 3]),
                '#' | '*' if !dot_is_open => {
                    return Err(word.error(
                        offset,
                        "when X is open, . is the obstacle, so this third mark is ambiguous",
                    ));
                }
                '#' | '*' => open.push(false),
                'X' | 'x' => open.push(
                    x_means.ok_or_else(|| {
                        word.error(
                            offset,
                            "X is an obstacle in some sources and an open square in others; say which",
                        )
                    })? == XMeans::Open,
                ),
                _ if is_start(mark) => {
                    if let Some((_, line)) = start.replace((open.len(), word.line)) {
                        return Err(
                            word.error(offset, format_args!("a second start; the first is on line {line}"))
                        );
                    }
                    open.push(true);
                }
                _ => {
                    return Err(word.error(
                        offset,
                        format_args!(
                            "{mark:?} is not a square; use . for open, # for an obstacle and N for the start"
                        ),
                    ));
                }
            }
            if open.len() - before > limits::SIDE {
                return Err(too_large());
            }
        }
        let (found, expected) = (open.len() - before, *width.get_or_insert(open.len() - before));
        if found != expected {
            return Err(
                row[0].error(0, format_args!("this row has {found} squares, but the first has {expected}"))
            );
        }
    }
    let Some(width) = width else { refuse!("there is no board in the input") };
    let size = Size::new(rows.len(), width)?;
    let start = match (start, given.map(|square| square.index(size)).transpose()?) {
        (Some((marked, line)), Some(given)) if marked != given => {
            let [marked, given] = [marked, given].map(|index| square_name(size, index));
            refuse!("line {line}: the board has its start on {marked}, not on {given}")
        }
        (Some((start, _)), _) => Some(start),
        (None, Some(start)) if open[start] => Some(start),
        (None, Some(start)) => refuse!("the start {} is blocked", square_name(size, start)),
        (None, None) if needs_start => refuse!("the board has no start; mark one square N"),
        (None, None) => None,
    };
    Ok(Map { size, open, start, rules: None })
}

fn read_record_rows(rows: &[String], given: Given) -> Result<Map> {
    let words: Vec<_> = (1..).zip(rows).map(|(line, text)| vec![Word { text, line, column: 1 }]).collect();
    assemble(&words, Given { x_means: None, ..given }).map_err(|error| error.at("in \"board\""))
}

/// Reads a record's rows, which hold nothing but squares.
pub(crate) fn board_from_rows(rows: &[String]) -> Result<Board> {
    read_record_rows(rows, Given { x_means: None, start: None, needs_start: true }).map(with_start)
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        BoardText::parse(text, None)?.board.ok_or_else(no_board)
    }
}

impl FromStr for Map {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, None, None)
    }
}

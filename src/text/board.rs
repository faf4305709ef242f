//! A board in any of its notations.

use std::str::FromStr;

use super::{
    fen::{expand_fen, is_fen},
    lines::Layout,
    version::check_format,
    word::{Word, is_mark, too_large},
};
use crate::{
    base::{Error, Result, limits, refuse},
    board::{Board, Rules, Size},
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

impl BoardText {
    /// Reads any of the forms in `docs/input.md`.
    pub fn parse(text: &str, x_means: Option<XMeans>) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        if let Some(record) = json_object(text) {
            return Self::from_record(record);
        }
        let bare: String = text
            .chars()
            .filter(|&mark| !mark.is_whitespace() && !"`\"".contains(mark))
            .take(32)
            .collect::<String>()
            .to_lowercase();
        if ["{}", "[]", "0", "impossible", "infeasible"].contains(&bare.trim_start_matches("returns:")) {
            return Ok(Self { board: None, rules: None });
        }
        let layout = Layout::new(text)?;
        let board = read_rows(&layout, x_means)?;
        layout.check_notes(board.size())?;
        Ok(Self { board: Some(board), rules: None })
    }

    fn from_record(json: &str) -> Result<Self> {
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
        if record.board.is_none() && record.status != Some(Status::Infeasible) {
            refuse!("the JSON record has no board");
        }
        let board = record.board.map(|rows| board_from_rows(&rows)).transpose()?;
        Ok(Self { board, rules: record.format.map(|_| record.query.rules) })
    }
}

/// The JSON object in a text, if that is what it holds. A TopCoder literal has no `":`.
fn json_object(text: &str) -> Option<&str> {
    let object = text.get(text.find('{')?..=text.rfind('}')?)?;
    object
        .split('"')
        .skip(2)
        .step_by(2)
        .any(|between| between.trim_start().starts_with(':'))
        .then_some(object)
}

fn read_rows(layout: &Layout, x_means: Option<XMeans>) -> Result<Board> {
    let (lines, is_list) = (&layout.lines[..], !layout.lists.is_empty());
    let is_cell = |word: &Word| word.text.chars().count() == 1;
    if let [words] = lines
        && is_fen(words[0].text)
    {
        // Chess software adds fields such as the side to move, which mean nothing here.
        if let Some(extra) = words.get(1).filter(|word| !["w", "b"].contains(&word.text)) {
            return Err(extra.error(0, "unexpected text after the FEN"));
        }
        let rows = expand_fen(words[0])?;
        return assemble(
            &rows.iter().map(|(place, text)| vec![Word { text, ..*place }]).collect::<Vec<_>>(),
            x_means,
        );
    }
    let all_cells = lines.iter().flatten().all(is_cell);
    let word_is_row = if all_cells { is_list && lines.len() == 1 } else { is_list || lines.len() == 1 };
    if word_is_row {
        if let Some(second) = layout.lists.get(1) {
            return Err(second.error(0, "a second list; give one board"));
        }
        return assemble(&lines.iter().flatten().map(|&word| vec![word]).collect::<Vec<_>>(), x_means);
    }
    if let Some(words) = lines.iter().find(|words| {
        words.len() > 1
            && !words.iter().all(is_cell)
            && words.iter().all(|word| word.text.chars().all(is_mark))
    }) {
        return Err(words[1].error(
            0,
            "a second group of squares on one line; put one row on each line, or all rows on one",
        ));
    }
    let board = assemble(lines, x_means)?;
    // Rows may be double-spaced, but an odd gap is a lost row or a second board.
    let gaps = || lines.windows(2).map(|pair| (pair[1][0].line - pair[0][0].line, pair[1][0]));
    let least = gaps().map(|(gap, _)| gap).min();
    match gaps().find(|&(gap, _)| !is_list && Some(gap) > least) {
        Some((_, row)) => {
            Err(row.error(0, "a line with no squares comes before this row; remove it, or give one board"))
        }
        None => Ok(board),
    }
}

/// Makes a board from rows that are each a list of words.
fn assemble(rows: &[Vec<Word>], x_means: Option<XMeans>) -> Result<Board> {
    let dot_is_open =
        x_means != Some(XMeans::Open) || !rows.iter().flatten().any(|word| word.text.contains(['X', 'x']));
    let (mut open, mut start, mut width) = (Vec::new(), None, None);
    for row in rows {
        let before = open.len();
        for (word, (offset, mark)) in
            row.iter().flat_map(|word| word.text.chars().enumerate().map(move |mark| (word, mark)))
        {
            match mark {
                '.' => open.push(dot_is_open),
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
                'N' | 'n' | 'K' | 'k' | '♘' | '♞' => {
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
    match (width, start) {
        (Some(width), Some((start, _))) => Ok(Board::from_parts(Size::new(rows.len(), width)?, open, start)),
        (Some(_), None) => refuse!("the board has no start; mark one square N"),
        (None, _) => refuse!("there is no board in the input"),
    }
}

/// Reads a record's rows, which hold nothing but squares.
pub(crate) fn board_from_rows(rows: &[String]) -> Result<Board> {
    let words: Vec<_> = (1..).zip(rows).map(|(line, text)| vec![Word { text, line, column: 1 }]).collect();
    assemble(&words, None).map_err(|error| error.at("in \"board\""))
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        BoardText::parse(text, None)?
            .board
            .ok_or_else(|| Error::Input("the input says \"impossible\", and holds no board".to_owned()))
    }
}

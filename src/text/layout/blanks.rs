//! Blank cells. Where a board has no dots they stand for dots, and elsewhere they may only pad it.

use super::{
    labels::{is_dash, take_rank},
    split::{Parting, Row},
};
use crate::{
    base::Result,
    text::word::{Word, is_bar, is_gap, is_mark},
};

pub(super) fn is_squares(word: &Word) -> bool {
    !word.is_blank() && word.text.chars().all(is_mark)
}

/// Whether a row has only blanks and its rank, which could pass for a size line.
pub(super) fn is_blank_but_for_rank(row: &Row) -> bool {
    let mut cells = &row.words[..];
    if let (Parting::Bars, [margin, rest @ ..]) = (row.parting, cells)
        && (margin.is_blank() && rest.len() > 2)
    {
        cells = rest;
    }
    let is_rank_or_blank = |word: &Word| word.is_blank() || word.number().is_some();
    matches!(cells, [first, inner @ .., last]
        if is_rank_or_blank(first) && is_rank_or_blank(last) && inner.iter().all(Word::is_blank))
        && cells.iter().any(Word::is_blank)
}

/// Takes the padding and the ranks off rows in which a blank is no square, and returns the ranks.
pub(super) fn trim<'a>(rows: &mut Vec<Row<'a>>) -> Result<Vec<Word<'a>>> {
    let empty = |word: &Word| word.error(0, "a cell is empty; write . for an open square");
    let trim_ends = |words: &mut Vec<Word>| {
        while words.pop_if(|word| word.is_blank()).is_some() {}
        words.drain(..words.iter().take_while(|word| word.is_blank()).count());
    };
    rows.retain(|row| row.filled().next().is_some());
    let (mut ranks, mut first_indent) = (Vec::new(), None);
    for Row { words, parting } in rows {
        let indent = words.iter().take_while(|word| !is_squares(word)).filter(|word| word.is_blank()).count();
        let beginning = words[0];
        trim_ends(words);
        ranks.extend(take_rank(words));
        trim_ends(words);
        if let Some(pair) = words.windows(2).find(|pair| pair[1].is_blank() && is_squares(&pair[0])) {
            return Err(empty(&pair[1]));
        }
        words.retain(|word| !word.is_blank());
        // Rows that begin in different columns would slide together.
        if words.len() > 1 && words.iter().all(Word::is_cell) && *parting != Parting::Spaces {
            let (expected, first) = *first_indent.get_or_insert((indent, beginning));
            if indent != expected {
                return Err(empty(if indent > expected { &beginning } else { &first }));
            }
        }
    }
    Ok(ranks)
}

/// Makes each blank a dot, and returns the ranks. `rules` are the ruled lines, and `title` is the last
/// title that shares the rows' columns.
pub(super) fn fill<'a>(
    rows: &mut Vec<Row<'a>>,
    rules: &[Word],
    title: Option<usize>,
) -> Result<Vec<Word<'a>>> {
    let parting =
        rows.iter().map(|row| row.parting).find(|&parting| parting != Parting::Tabs).unwrap_or(Parting::Tabs);
    // Among other rows, a line of tabs is just an empty line.
    rows.retain(|row| {
        row.parting == parting || row.parting != Parting::Tabs || row.filled().next().is_some()
    });
    check_blank_rows(rows, rules, title)?;
    if parting == Parting::Bars && is_boxed(rows, rules)? {
        for Row { words, .. } in rows.iter_mut().filter(|row| row.words.len() > 2) {
            words.pop_if(|margin| margin.is_blank());
            words.drain(..usize::from(words[0].is_blank()));
        }
    }
    let ranks = rows.iter_mut().filter_map(|row| take_rank(&mut row.words)).collect();
    rows.iter_mut()
        .flat_map(|row| &mut row.words)
        .filter(|word| word.is_blank())
        .for_each(|word| word.text = ".");
    Ok(ranks)
}

/// Refuses a row of blanks that may be no row, and an empty line that may be one.
fn check_blank_rows(rows: &[Row], rules: &[Word], title: Option<usize>) -> Result<()> {
    if let Some(first) = rows.first().filter(|row| row.filled().next().is_none()).map(|row| row.words[0]) {
        let is_header = rows.len() > 2 && matches!(rules, [rule] if rule.line == first.line + 1);
        if is_header || title.is_some() {
            let other = if is_header { "the table's header" } else { "space under the title" };
            let doubt =
                format!("this empty row could be open squares or {other}; write . for each open square");
            return Err(first.error(0, doubt));
        }
    }
    let skips = |pair: &&[Row]| {
        pair[1].parting == Parting::Tabs
            && rules.is_empty()
            && pair[1].words[0].line > pair[0].words[0].line + 1
    };
    rows.windows(2).find(skips).map_or(Ok(()), |pair| {
        Err(pair[1].words[0]
            .error(0, "the line before this row may have lost its tabs; write . for each open square"))
    })
}

/// Whether the outermost bars are a frame, and not just between cells like the others.
fn is_boxed(rows: &[Row], rules: &[Word]) -> Result<bool> {
    let margins = |row: &Row<'_>| {
        [0, row.words.len() - 1].map(|end| (row.words[end].is_blank(), is_squares(&row.words[end])))
    };
    if rows.iter().flat_map(margins).any(|(_, has_square)| has_square) {
        return Ok(false);
    }
    let [(is_left_blank, _), (is_right_blank, _)] = margins(&rows[0]);
    // `---+---` has no frame at either end.
    let is_junction = |mark: char| is_bar(mark) || !is_dash(mark) && !is_gap(mark) && mark != ':';
    if let Some(rule) = rules.iter().map(|rule| rule.text.trim()).find(|rule| rule.contains(is_junction)) {
        return Ok((!is_left_blank || rule.starts_with(is_junction))
            && (!is_right_blank || rule.ends_with(is_junction)));
    }
    for Row { words, .. } in rows.iter().filter(|_| rules.is_empty()) {
        if let [left, inner @ .., right] = &words[..]
            && let margin = if left.is_blank() { left } else { right }
            && (inner.iter().any(|cell| cell.is_blank() && cell.text == margin.text)
                || left.is_blank() && !left.text.is_empty() && left.text == right.text)
        {
            return Err(margin.error(
                0,
                "this could be an open square or the edge of a box; write . for each open square",
            ));
        }
    }
    Ok(true)
}

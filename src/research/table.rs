//! Reads a table in CSV as results. Unless it has the column `query`, it does not say what was asked.
//!
//! What the user does not say either is taken from its boards: the one named piece and shape under which they have their values, and the
//! narrowest sizes that hold them. A bound that holds on more sizes holds on those too.

use std::{sync::Arc, time::Duration};

use serde_json::json;

use crate::{
    base::{Error, Result, limits, refuse},
    board::{Board, Piece, Rules, Size},
    check::{BOUND, Row},
    ledger::{Answer, Finder},
    problem::{Effort, Objective, Problem, Query, Request, Status},
    solve::Solver,
    text::{TargetList, plain_rows},
    value::evaluate,
};

/// How many rows of each kind, with a board and without, are searched for one that beats them, and for how long each.
const ROWS_TO_DOUBT: usize = 6;
const TIME_TO_DOUBT: Duration = Duration::from_millis(20);
/// For confirming that the targets of a table with no board are impossible on the usual sizes.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct Table {
    pub answers: Vec<Answer>,
    /// About rows that were left out.
    pub remarks: Vec<String>,
    /// About what was taken for granted.
    pub assumption: Option<String>,
}

struct Entry {
    line: usize,
    request: Request,
    cells: Vec<String>,
    board: Option<Board>,
}

fn on_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("line {line}"))
}

/// `given` has what the user said of the query.
pub(super) fn read_table(text: &str, given: &Query) -> Result<Table> {
    let mut list = TargetList::with_line_limit(text.as_bytes(), limits::RECORD_BYTES);
    list.error_rows = Some(0);
    let first = list.next_row();
    let names = &list.fields().map(|fields| fields.names().to_vec()).unwrap_or_default();
    if !["status", "board"].iter().all(|wanted| names.iter().any(|name| name == wanted)) {
        return read_boards(text, given);
    }
    let (mut entries, mut unwitnessed) = (Vec::new(), 0);
    for (line, row) in first.into_iter().chain(std::iter::from_fn(|| list.next_row())) {
        let (request, cells) = row?;
        let row = Row { names, cells: &cells };
        let board = row.all("board").next().map(str::parse).transpose().map_err(on_line(line))?;
        if board.is_none() && row.all("status").any(|status| status == "feasible") {
            unwitnessed += 1;
        } else {
            entries.push(Entry { line, request, cells, board });
        }
    }
    let mut table = Table::default();
    let left_out =
        [("error records", list.error_rows.unwrap_or(0)), ("rows with no board to check", unwitnessed)];
    table.remarks.extend(
        left_out
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(rows, count)| format!("{rows} left out: {count}")),
    );
    let has = |wanted: &str| names.iter().any(|name| name == wanted);
    let objectives = names
        .iter()
        .filter_map(|name| name.strip_suffix(BOUND))
        .map(str::parse)
        .collect::<Result<Vec<Objective>>>()?;
    let mut query = given.clone().minimize(objectives);
    let names_size = has("size") || has("max_board") || given.has_size();
    if !has("query") && !has("piece") && !given.has_rules() {
        query = query.rules(infer_rules(&entries)?);
    }
    // An exact size also chooses among tables, so one whose boards all have another size is about that.
    let is_of_other_size = given.exact_size().is_some() && common_size(&entries).is_some() && !has("size");
    if !has("query") && (!names_size || is_of_other_size) {
        query = infer_size(query, &entries, names)?;
    }
    // Unlike a bound, a count does not carry over to fewer sizes.
    let has_counts = has("count") && (has("query") || names_size);
    table.remarks.extend(
        (has("count") && !has_counts)
            .then(|| "the counts are left out, since they depend on a size that was not given".to_owned()),
    );
    for entry in &entries {
        table.answers.push(answer(entry, names, &query, has_counts).map_err(on_line(entry.line))?);
    }
    let Some(problem) = table.answers.first().map(Answer::problem) else { return Ok(table) };
    if has("query") {
        let is_overruled =
            given.clone().validate().is_ok_and(|(given, _)| !given.is_default() && !given.is_like(problem));
        table.assumption =
            is_overruled.then(|| format!("its column query overrules the options: it is {problem}"));
        return Ok(table);
    }
    doubt(&entries, &table.answers)?;
    if !given.has_size() || !given.has_rules() {
        let several = if has("size") { ", and so on" } else { "" };
        table.assumption = Some(format!(
            "a table does not name its query, and this is taken to be about the {} on {}{several}",
            problem.rules.piece,
            problem.scope()
        ));
    }
    Ok(table)
}

/// A table that was made with pins or limits has bounds that are false without them. A short search nearly always shows that.
fn doubt(entries: &[Entry], answers: &[Answer]) -> Result<()> {
    let claims = || {
        entries
            .iter()
            .zip(answers)
            .filter(|(_, answer)| answer.least().is_none() || !answer.objectives().is_empty())
    };
    let of_kind = |has_board: bool| {
        claims().filter(move |(entry, _)| entry.board.is_some() == has_board).take(ROWS_TO_DOUBT)
    };
    for (Entry { line, .. }, claim) in of_kind(false).chain(of_kind(true)) {
        let (problem, target) = (claim.problem(), claim.target());
        let effort = Effort { time_limit: Some(TIME_TO_DOUBT), threads: 1, ..Effort::default() };
        let found = match Solver::new((**problem).clone(), effort).and_then(|solver| solver.solve(target)) {
            Err(Error::Limit(_)) => continue,
            found => found?,
        };
        if found
            .evaluation()
            .is_some_and(|found| claim.least().is_none_or(|least| problem.score_of(found) < least))
        {
            refuse!(
                "line {line}: what this says of {target} is false on {}, so the table is about fewer boards; say which it is about",
                problem.scope()
            );
        }
    }
    Ok(())
}

fn answer(
    Entry { request, cells, .. }: &Entry,
    names: &[String],
    query: &Query,
    has_counts: bool,
) -> Result<Answer> {
    let row = Row { names, cells };
    let cell = |name| row.all(name).next();
    let problem: Problem = match cell("query") {
        Some(json) => serde_json::from_str(json).or_else(|error| refuse!("the column query: {error}"))?,
        None => {
            request
                .apply(
                    cell("size")
                        .into_iter()
                        .try_fold(query.clone(), |query, size| query.option("board", size))?,
                )?
                .validate()?
                .0
        }
    };
    let mut record = row.record(request.target, &problem)?;
    record["method"] = json!(cell("method").unwrap_or("a table"));
    record["reason"] = json!(cell("reason"));
    record["requested"] = json!(cell("requested"));
    if has_counts {
        record["count"] = json!(row.number("count")?.map(|count| count.to_string()));
        record["count_complete"] =
            json!(cell("count_complete").map(|cell| cell.eq_ignore_ascii_case("true") || cell == "1"));
    }
    let answer = Answer::from_json(record)?;
    row.check_details(&answer).map(|()| answer)
}

/// The knight's if they fit, or if no rules do but for some rows, which then are refused by their lines.
fn infer_rules(entries: &[Entry]) -> Result<Rules> {
    let boards = entries.iter().filter_map(|entry| Some((entry.board.as_ref()?, entry.request.target)));
    let fits = |rules: &Rules| {
        boards.clone().all(|(board, target)| evaluate(board.clone(), rules).return_time() == target)
    };
    if fits(&Rules::default()) {
        return Ok(Rules::default());
    }
    let shapes = |piece: Piece| {
        [Rules::new(piece.clone(), false), Rules::on_cylinder(piece.clone()), Rules::new(piece, true)]
    };
    let mut fitting = Vec::from_iter(Piece::named_leapers().flat_map(shapes).filter(fits));
    if let [first, second, ..] = &fitting[..] {
        let [first, second] =
            [first, second].map(|rules| format!("the {} on a {}", rules.piece, rules.shape().noun()));
        refuse!(
            "a table does not name its piece, and its boards fit both {first} and {second}; say which it is about"
        );
    }
    let has_value =
        |(board, target): (&Board, _)| evaluate(board.clone(), &Rules::default()).return_time() == target;
    if fitting.is_empty() && 2 * boards.clone().filter(|&row| has_value(row)).count() < boards.count() {
        refuse!(
            "a table does not name its piece, and its boards have their values for none that has a name; say which it is about"
        );
    }
    Ok(fitting.pop().unwrap_or_default())
}

fn sizes(entries: &[Entry]) -> impl Iterator<Item = Size> {
    entries.iter().filter_map(|entry| entry.board.as_ref().map(Board::size))
}

fn common_size(entries: &[Entry]) -> Option<Size> {
    sizes(entries).min().filter(|&size| sizes(entries).all(|other| other == size))
}

fn infer_size(query: Query, entries: &[Entry], names: &[String]) -> Result<Query> {
    let hull = sizes(entries).reduce(|a, b| Size::of(a.rows().max(b.rows()), a.columns().max(b.columns())));
    if let Some(hull) = hull {
        return Ok(if common_size(entries).is_some() { query.board(hull) } else { query.max_board(hull) });
    }
    let effort = Effort { time_limit: Some(TIME_TO_CONFIRM), threads: 1, ..Effort::default() };
    let (stop, solver) =
        (effort.stop(), Solver::new(query.clone().validate()?.0.without_objectives(), effort)?);
    for Entry { line, request, cells, .. } in entries {
        let row = Row { names, cells };
        let claims_nothing = row.all("status").any(|status| status == "unknown")
            && !names.iter().any(|name| name.ends_with(BOUND));
        if !claims_nothing && solver.decide(request.target, &stop)? != Status::Infeasible {
            refuse!(
                "line {line}: a table does not name its size, and this one has no board to show it; say which it is about"
            );
        }
    }
    Ok(query)
}

/// A table with boards and no claims: each board answers its own value.
fn read_boards(text: &str, given: &Query) -> Result<Table> {
    let mut rows = plain_rows(text);
    let (first_line, mut names) =
        rows.next().map_or((1, Vec::new()), |(line, names)| (line, names.unwrap_or_default()));
    let Some(place) = names.iter().position(|name| name.eq_ignore_ascii_case("board")) else {
        if names.iter().any(|name| name == "largest_at") {
            refuse!("this is the summary of a report, which has no records to merge");
        }
        refuse!("line {first_line}: this is not JSON, nor the header of a table with the column board");
    };
    let (problem, mut table) = (Arc::new(given.clone().validate()?.0), Table::default());
    let mut boardless = 0;
    for (line, cells) in rows {
        let cell = cells.map_err(on_line(line))?.get(place).cloned().unwrap_or_default();
        if cell.is_empty() {
            boardless += 1;
            continue;
        }
        if cell.parse::<Size>().is_ok() {
            refuse!(
                "line {line}: the column board holds a size, as in a summary or a manifest, which has no results to merge"
            );
        }
        let board: Board = cell.parse().map_err(on_line(line))?;
        let target = evaluate(board.clone(), &problem.rules).return_time();
        let found = problem.check(board, target).map_err(Error::Input).map_err(on_line(line))?;
        table.answers.push(Answer::unbounded(
            &problem,
            target,
            &Finder::Earlier("a table".to_owned()),
            Ok(found),
        ));
    }
    table.remarks.extend((boardless > 0).then(|| format!("rows with no board left out: {boardless}")));
    names.remove(place);
    let unread = if names.is_empty() {
        String::new()
    } else {
        format!(", and these columns are not read: {}", names.join(", "))
    };
    table.assumption = Some(format!(
        "with no columns target and status, each board is taken as an answer to its own value for the {}{unread}",
        problem.rules.piece
    ));
    Ok(table)
}

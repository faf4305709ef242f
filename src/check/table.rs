//! Reads a table in CSV as claims.

use std::sync::Arc;

use serde_json::json;

use crate::{
    base::{FORMAT, Result, limits, quote, refuse},
    board::{Board, Size},
    ledger::Answer,
    problem::{Problem, Query, Request, is_missing},
    text::TargetList,
    value::{Evaluation, Target, whole_number},
};

pub(crate) const BOUND: &str = "_lower_bound";
/// What a row says about the search, or about other boards than the best. No certificate vouches for it.
const UNCHECKED: [&str; 2] = ["count", "requested"];

pub(crate) struct Table {
    /// Each row's target, and its answer or what is false about it.
    pub rows: Vec<(Target, Result<Answer>)>,
    /// The columns with claims that nothing here can check.
    pub unchecked: Vec<&'static str>,
}

/// pandas makes floats of a column with gaps, and may write them with a decimal comma.
fn measure(cell: &str) -> Result<u64> {
    whole_number(cell.strip_suffix(",0").unwrap_or(cell))
}

/// One row of a table of answers.
pub(crate) struct Row<'a> {
    pub names: &'a [String],
    pub cells: &'a [String],
}

impl Row<'_> {
    /// The cells of this name that hold something.
    pub fn all(&self, wanted: &str) -> impl Iterator<Item = &str> {
        let cells = self.names.iter().zip(self.cells).filter(move |&(name, _)| name == wanted);
        cells.map(|(_, cell)| cell.as_str()).filter(|cell| !is_missing(cell))
    }

    pub fn number(&self, name: &str) -> Result<Option<u64>> {
        self.all(name).next().map(measure).transpose()
    }

    /// The record that the row stands for. Fails only if a cell cannot be read.
    pub fn record(&self, target: Target, problem: &Problem) -> Result<serde_json::Value> {
        if self.cells.len() < self.names.len() {
            refuse!("there are {} fields, and the header has {}", self.cells.len(), self.names.len());
        }
        let mut bounds = Vec::new();
        for name in &problem.objectives {
            let (value, least) = (self.number(&name.to_string())?, self.number(&format!("{name}{BOUND}"))?);
            // An impossible target has no bounds.
            bounds
                .extend(value.or(least).map(|_| json!({"name": name, "value": value, "lower_bound": least})));
        }
        let board = self.all("board").next().map(str::parse::<Board>).transpose()?;
        Ok(json!({
            "format": FORMAT,
            "target": target,
            "status": self.all("status").next().unwrap_or_default().to_lowercase(),
            "board": board.map(|board| board.rows()),
            "objectives": bounds,
            "method": "",
            "query": problem,
        }))
    }

    /// Holds every other column that we write against the answer.
    pub fn check_details(&self, answer: &Answer) -> Result<()> {
        let (target, found) = (answer.target(), answer.evaluation());
        let size = answer.board().map(Board::size);
        let measures = [
            ("start_degree", found.map(Evaluation::start_degree)),
            ("edges", found.map(Evaluation::edges)),
            ("squares", found.map(Evaluation::squares)),
            ("obstacles", answer.board().map(Board::obstacles)),
            ("added", answer.added_obstacles()),
            ("rows", size.map(Size::rows)),
            ("columns", size.map(Size::columns)),
            ("area", size.map(Size::area)),
            ("side", size.map(Size::side)),
        ];
        let (p, q) = (Some(target.numerator()), Some(target.denominator()));
        let terms = [("p", p), ("numerator", p), ("q", q), ("denominator", q)];
        for (name, truth) in
            measures.into_iter().map(|(name, truth)| (name, truth.map(|n| n as u64))).chain(terms)
        {
            self.expect(name, truth, |cell| truth.is_some() && measure(cell).ok() == truth)?;
        }
        let size = answer.exact_size().or(size);
        self.expect("size", size, |cell| size.is_some() && cell.parse().ok() == size)?;
        let is_query =
            |cell: &str| serde_json::from_str::<Problem>(cell).is_ok_and(|query| query == **answer.problem());
        self.expect("query", Some(answer.problem()), is_query)?;
        let is_value = |cell: &str| cell.parse().ok() == Some(target) || is_rounding(cell, target.to_f64());
        let values = ["decimal", "targets", "fraction", "p/q", "value", "return_time"];
        values.into_iter().try_for_each(|name| self.expect(name, Some(target), is_value))
    }

    fn expect(&self, name: &str, truth: Option<impl ToString>, is_true: impl Fn(&str) -> bool) -> Result<()> {
        match (self.all(name).find(|cell| !is_true(cell)), truth) {
            (Some(cell), Some(truth)) => {
                refuse!("the column {name} has {}, but it is {}", quote(cell), truth.to_string())
            }
            (Some(cell), None) => refuse!("the column {name} has {}, but there is no board", quote(cell)),
            (None, _) => Ok(()),
        }
    }
}

/// Whether `cell` is `value` to the places that it shows, and at least to two. A spreadsheet saves what it shows.
fn is_rounding(cell: &str, value: f64) -> bool {
    let cell = cell.replace(',', ".");
    let places =
        cell.split_once('.').map_or(0, |(_, places)| places.bytes().take_while(u8::is_ascii_digit).count());
    let slack = 0.5 * 0.1_f64.powi(places.clamp(2, 20) as i32) + 1e-14 * value;
    cell.parse::<f64>().is_ok_and(|shown| (shown - value).abs() <= slack)
}

fn check_header(names: &[String], problem: &Problem) -> Result<()> {
    let objectives: Vec<String> = problem.objectives.iter().map(ToString::to_string).collect();
    let bounded: Vec<&str> = names.iter().filter_map(|name| name.strip_suffix(BOUND)).collect();
    for wanted in ["target", "status", "board"].into_iter().chain(bounded.iter().copied()) {
        let count = names.iter().filter(|&name| name == wanted).count();
        if count != 1 {
            refuse!("a header must name the column {wanted} once, and does so {count} times");
        }
    }
    if bounded != objectives {
        refuse!("the table minimises [{}], and the query [{}]", bounded.join(", "), objectives.join(", "));
    }
    Ok(())
}

/// A column such as `piece` must agree with the certificate's query.
fn check_options(request: &Request, problem: &Problem) -> Result<()> {
    if !request.options.is_empty() {
        let (asked, _) = request.apply(Query::of(problem))?.validate()?;
        if asked != *problem {
            refuse!("this row is about the query {asked}, and not about {problem}");
        }
    }
    Ok(())
}

/// Reads each row as an answer to `problem`.
pub(crate) fn read_table(text: &str, problem: &Arc<Problem>) -> Result<Table> {
    let mut list = TargetList::with_line_limit(text.as_bytes(), limits::RECORD_BYTES);
    let mut first = list.next_row();
    if let Some((_, Err(error))) = first.take_if(|(_, row)| row.is_err() && list.fields().is_none()) {
        return Err(error);
    }
    let names = &list.fields().map(|fields| fields.names().to_vec()).unwrap_or_default();
    check_header(names, problem)?;
    let mut rows = Vec::new();
    for (line, row) in first.into_iter().chain(std::iter::from_fn(|| list.next_row())) {
        let (request, cells) = &row?;
        let row = Row { names, cells };
        let record =
            row.record(request.target, problem).map_err(|error| error.at(format_args!("line {line}")))?;
        let answer = check_options(request, problem).and_then(|()| Answer::from_json(record));
        rows.push((request.target, answer.and_then(|answer| row.check_details(&answer).map(|()| answer))));
    }
    let unchecked =
        UNCHECKED.into_iter().filter(|unchecked| names.iter().any(|name| name == unchecked)).collect();
    Ok(Table { rows, unchecked })
}

//! Reads a table in CSV as claims.

use std::sync::Arc;

use serde_json::json;

use crate::{
    base::{Error, FORMAT, Result, refuse},
    board::Board,
    ledger::Answer,
    problem::Problem,
    text::{delimiter_of, target_in, whole_number},
    value::Target,
};

const BOUND: &str = "_lower_bound";

/// Each row's target, and its answer to `problem` or what is false about it.
pub(super) fn read_table(text: &str, problem: &Arc<Problem>) -> Result<Vec<(Target, Result<Answer>)>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter_of(text.trim_start().lines().next().unwrap_or("")))
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let mut records = (reader.records())
        .map(|record| record.map_err(|error| Error::Input(error.to_string())))
        .filter(|record| !record.as_ref().is_ok_and(|cells| cells.iter().all(str::is_empty)));
    let header = records.next().transpose()?.unwrap_or_default();
    let header: Vec<String> = header.iter().map(str::to_lowercase).collect();
    let column = |name: &str| match header.iter().filter(|&title| title == name).count() {
        1 => Ok(header.iter().take_while(|&title| title != name).count()),
        count => refuse!("the first line must name the column {name} once, and does so {count} times"),
    };
    let (target, status, board) = (column("target")?, column("status")?, column("board")?);
    let objectives: Vec<String> = problem.objectives.iter().map(ToString::to_string).collect();
    let bounded: Vec<&str> = header.iter().filter_map(|title| title.strip_suffix(BOUND)).collect();
    if bounded != objectives {
        refuse!(
            "the table minimises [{}], and the certificate [{}]",
            bounded.join(", "),
            objectives.join(", ")
        );
    }
    let bounds = objectives.iter().map(|name| Ok((name, column(name)?, column(&format!("{name}{BOUND}"))?)));
    let bounds = bounds.collect::<Result<Vec<_>>>()?;
    let read_row = |row: &csv::StringRecord| {
        if row.len() != header.len() {
            refuse!("there are {} fields, and the header has {}", row.len(), header.len());
        }
        let number =
            |column: usize| (!row[column].is_empty()).then(|| whole_number(&row[column])).transpose();
        let bound = |&(name, value, least): &(&String, usize, usize)| {
            Ok(json!({"name": name, "value": number(value)?, "lower_bound": number(least)?}))
        };
        // An impossible target has no bounds.
        let bounds =
            bounds.iter().filter(|&&(_, value, least)| !(row[value].is_empty() && row[least].is_empty()));
        let rows = (!row[board].is_empty())
            .then(|| row[board].parse::<Board>())
            .transpose()?
            .map(|board| board.rows());
        let target = target_in(&row[target])?;
        let record = json!({
            "format": FORMAT,
            "target": target,
            "status": row[status].to_lowercase(),
            "board": rows,
            "objectives": bounds.map(bound).collect::<Result<Vec<_>>>()?,
            "method": "",
            "query": **problem,
        });
        Ok((target, Answer::from_json(record)))
    };
    let mut rows = Vec::new();
    for row in records {
        let row = row?;
        let line = row.position().map_or(0, csv::Position::line);
        rows.push(read_row(&row).map_err(|error: Error| error.at(format_args!("line {line}")))?);
    }
    Ok(rows)
}

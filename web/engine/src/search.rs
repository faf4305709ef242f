//! The long calls, which a worker makes.

use returned_knight::{Answer, Board, Event, Neighbour, Report, Status, Target};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Options, Result, board::check_room, query};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = self, js_name = postMessage)]
    fn post_message(json: &str);
}

#[derive(Deserialize)]
struct Request {
    target: Target,
    options: Options,
    /// A board to add to.
    map: Option<String>,
    /// A board to start from.
    hint: Option<String>,
}

fn row(answer: &Answer) -> Value {
    json!({
        "target": answer.target(),
        "status": answer.status(),
        "fen": answer.board().map(Board::fen),
        "objectives": answer.objectives(),
        "count": answer.count().map(|count| json!({"boards": count.boards.to_string(), "complete": count.complete})),
        "method": answer.method(),
        "reason": answer.reason(),
    })
}

fn tell(event: Event) {
    let news = match event {
        Event::Board(found) => json!({"fen": found.board().fen()}),
        Event::Bounds(bounds) => json!({"objectives": bounds, "timeLeft": null}),
        Event::Estimate(estimate) => json!({"timeLeft": estimate.time_left.as_secs_f64()}),
        _ => return,
    };
    post_message(&json!({"news": news}).to_string());
}

/// Solves a request, and posts the news on the way. It has no time limit: the page stops it by ending the worker.
#[wasm_bindgen]
pub fn solve(request: &str) -> Result<String> {
    let Request { target, options, map, hint } = serde_json::from_str(request)?;
    options.get("board").map(|size| check_room(size.parse()?)).transpose()?;
    let mut query = query(&options)?.time_limit(None);
    if let Some(map) = map {
        query = query.map(&map.parse()?);
    }
    let mut solver = query.build()?;
    if let Some(hint) = hint {
        solver = solver.with_hint(target, hint.parse()?)?;
    }
    let answer = solver.solve_observed(target, &tell)?;
    let neighbours =
        (answer.status() == Status::Infeasible).then(|| solver.neighbours(target)).transpose()?;
    let neighbour = |neighbour| match neighbour {
        Neighbour::Value(value) => Some(json!({"target": value, "isSure": true})),
        Neighbour::Undecided(value) => Some(json!({"target": value, "isSure": false})),
        _ => None,
    };
    let nearest = Vec::from_iter(neighbours.into_iter().flatten().filter_map(neighbour));
    Ok(json!({"row": row(&answer), "record": serde_json::to_string(&answer)?, "nearest": nearest})
        .to_string())
}

/// The rows of a published table, each with its board evaluated again.
#[wasm_bindgen(js_name = readTable)]
pub fn read_table(name: &str, csv: &str, options: &str) -> Result<String> {
    let mut report = Report::new().with_tables_about(query(&serde_json::from_str(options)?)?);
    report.add(name, csv.as_bytes())?;
    Ok(Value::from_iter(report.answers().map(row)).to_string())
}

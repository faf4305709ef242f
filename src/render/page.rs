//! The page of a report: one file with its style, script and data. Its source is in `web/`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::picture::Picture;
use crate::{
    base::limits,
    board::{Board, Geometry, Size},
    ledger::Answer,
    problem::Problem,
    value::{Pair, Target},
};

macro_rules! web {
    ($($file:literal),+) => { [$(include_str!(concat!("../../web/", $file))),+] };
}

/// The modules as one script, so that no bundler is needed. Each comes after those that it imports, and they share no name.
fn script() -> String {
    let modules = web!(
        "shared/dom.js",
        "shared/address.js",
        "shared/rows.js",
        "shared/board.js",
        "shared/viewer.js",
        "shared/canvas.js",
        "shared/charts.js",
        "shared/table.js",
        "shared/survey.js",
        "report/target.js",
        "report/graph.js",
        "report/main.js"
    );
    let lines = modules.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line.trim_start_matches("export "), "\n"]).collect()
}

/// The moves of an empty board, so that the page need not know how a piece moves or which edges are joined. Most squares have the
/// same `steps` to their neighbours as others, and `kinds` says which.
fn graph(geometry: &Geometry) -> Value {
    let (mut steps, mut kinds) = (Vec::new(), Vec::new());
    for square in 0..geometry.size.area() {
        let own = Vec::from_iter(geometry.neighbours(square).map(|near| near as isize - square as isize));
        kinds.push(steps.iter().position(|known| *known == own).unwrap_or_else(|| {
            steps.push(own);
            steps.len() - 1
        }));
    }
    json!({"steps": steps, "kinds": kinds})
}

/// The fractions that arithmetic leaves possible. That depends on the denominator and on the parity of the numerator, and for each of those
/// they are a range of numerators.
fn possible(problem: &Problem) -> Vec<Value> {
    let most = problem.capacity();
    let range = |(q, parity): (u64, u64)| {
        let sample =
            (2 * q..).take(4 * q as usize).find(|&p| p % 2 == parity && num_integer::gcd(p, q) == 1)?;
        let Pair { edges, .. } =
            problem.pairs(Target::reduced(sample, q)).into_iter().find(|pair| pair.degree <= most.degree)?;
        Some(
            json!({"q": q, "parity": parity, "least": sample, "most": sample * most.edges as u64 / edges as u64}),
        )
    };
    (1..=most.degree as u64).flat_map(|q| [(q, 0), (q, 1)]).filter_map(range).collect()
}

pub(crate) fn page<'a>(
    problem: &Problem,
    answers: impl Iterator<Item = &'a Answer>,
    warnings: &[String],
) -> String {
    let mut graphs = BTreeMap::<Size, Value>::new();
    let row = |answer: &Answer| {
        if let Some(size) =
            answer.board().map(Board::size).filter(|size| size.area() <= limits::STUDY_SQUARES)
        {
            graphs.entry(size).or_insert_with(|| graph(&problem.geometry(size)));
        }
        json!({
            "target": answer.target(),
            "status": answer.status(),
            "fen": answer.board().map(Board::fen),
            "objectives": answer.objectives(),
            "count": answer.count().map(|count| json!({"boards": count.boards.to_string(), "complete": count.complete})),
            "method": answer.method(),
            "reason": answer.reason(),
        })
    };
    let rows = Vec::from_iter(answers.map(row));
    let data = json!({
        "piece": problem.rules.piece.noun(),
        "icon": Picture::new(&problem.rules).piece(),
        "shape": if problem.rules.shape().is_flat() { "plane" } else { problem.rules.shape().noun() },
        "title": format!("The {} on {}", problem.rules.piece, problem.scope()),
        "objectives": problem.objectives,
        "possible": possible(problem),
        "graphs": graphs,
        "warnings": warnings,
        "rows": rows,
    });
    // With no `<` in the data, no text from a results file can end the script element.
    format!(
        include_str!("../../web/report/page.html"),
        style = web!("shared/style.css", "report/style.css").concat(),
        data = data.to_string().replace('<', "\\u003c"),
        script = script(),
    )
}

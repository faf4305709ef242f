//! The atlas page: one file with its style, script and data.

use serde_json::json;

use super::{glyph::Glyph, svg::path};
use crate::{board::Board, ledger::Answer, problem::Problem};

pub(crate) fn page<'a>(
    problem: &Problem,
    answers: impl Iterator<Item = &'a Answer>,
    warnings: &[String],
) -> String {
    let record = |answer: &Answer| {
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
    let (capacity, glyph) = (problem.capacity(), Glyph::of(&problem.rules.piece));
    let data = json!({
        "piece": problem.rules.piece.noun(),
        "degrees": (1..=capacity.degree).filter(|&degree| problem.allows_degree(degree)).collect::<Vec<_>>(),
        "edges": capacity.edges,
        "title": format!("The {} on {}", problem.rules.piece, problem.scope()),
        "jumps": problem.rules.piece.jumps(),
        "wraps": problem.rules.shape().wraps(),
        "objectives": problem.objectives,
        "glyph": [path(&glyph.dark), path(&glyph.light)],
        "warnings": warnings,
        "records": answers.map(record).collect::<Vec<_>>(),
    });
    // With no `<` in the data, no text from a results file can end the script element.
    format!(
        include_str!("page/page.html"),
        style = include_str!("page/page.css"),
        data = data.to_string().replace('<', "\\u003c"),
        script = concat!(
            include_str!("page/target.js"),
            include_str!("page/board.js"),
            include_str!("page/charts.js"),
            include_str!("page/table.js"),
            include_str!("page/main.js")
        ),
    )
}

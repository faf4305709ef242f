//! The columns of tables.

use std::borrow::Cow;

use returned_knight::{Answer, Board, Count, Counts, Evaluation, Objective, Result, Target};

use super::streams::write_failed;

/// One row of CSV, without its line break.
fn csv_line<'a>(fields: impl IntoIterator<Item = &'a str>) -> Result<String> {
    // A spreadsheet would run text that starts like a formula, and a terminal would obey its escapes.
    let as_text = |field: &str| {
        let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']);
        [if is_formula { "'" } else { "" }, &field.replace(char::is_control, "\u{fffd}")].concat()
    };
    let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
    writer
        .write_record(fields.into_iter().map(as_text))
        .map_err(std::io::Error::from)
        .and_then(|()| writer.flush())
        .map_err(write_failed)?;
    Ok(String::from_utf8_lossy(writer.get_ref()).trim_end_matches('\n').to_owned())
}

/// Each column's name, and its text in one row. A header is the names of a row with nothing in it.
pub type Cells = Vec<(Cow<'static, str>, String)>;

pub fn cell(name: impl Into<Cow<'static, str>>, value: Option<impl ToString>) -> (Cow<'static, str>, String) {
    (name.into(), value.map(|value| value.to_string()).unwrap_or_default())
}

pub fn header(cells: &Cells) -> Result<String> {
    csv_line(cells.iter().map(|(name, _)| &**name))
}

pub fn row(cells: &Cells) -> Result<String> {
    csv_line(cells.iter().map(|(_, text)| text.as_str()))
}

pub fn describe_count(count: Count) -> String {
    format!("{}{}", if count.complete { "" } else { "at least " }, count.boards)
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct DetailsOption {
    /// With --format csv or latex: more columns, which load as numbers
    #[arg(long)]
    pub details: bool,
}

impl DetailsOption {
    /// Adds the terms and the decimal of a value.
    pub fn add_value(self, cells: &mut Cells, value: Option<Target>) {
        if self.details {
            cells.extend([
                cell("p", value.map(Target::numerator)),
                cell("q", value.map(Target::denominator)),
                cell("decimal", value.map(Target::to_f64)),
            ]);
        }
    }

    /// Adds those, and the measures of a board that are not there yet.
    pub fn add(self, cells: &mut Cells, value: Option<Target>, found: Option<&Evaluation>) {
        self.add_value(cells, value);
        let size = found.map(|found| found.board().size());
        let measures = [
            ("start_degree", found.map(Evaluation::start_degree)),
            ("edges", found.map(Evaluation::edges)),
            ("squares", found.map(Evaluation::squares)),
            ("rows", size.map(|size| size.rows())),
            ("columns", size.map(|size| size.columns())),
        ];
        for (name, measure) in measures.into_iter().filter(|_| self.details) {
            if cells.iter().all(|(other, _)| other != name) {
                cells.push(cell(name, measure));
            }
        }
    }
}

/// Which columns a table of answers has.
#[derive(Default)]
pub struct Columns {
    pub objectives: Vec<Objective>,
    pub hides_witness: bool,
    pub size: bool,
    pub requested: bool,
    pub count: bool,
    pub details: DetailsOption,
    pub stats: bool,
    pub added: bool,
    pub query: bool,
}

/// The keys of a query that no other column would show. Only tables with one of them have the column `query`, since scripts
/// count on the columns of the others.
const UNSEEN_KEYS: [&str; 4] = ["cylinder", "symmetry", "max_area", "max_squares"];

fn query_of(answer: &Answer) -> serde_json::Value {
    serde_json::json!(answer.without_witness()).get("query").cloned().unwrap_or_else(|| serde_json::json!({}))
}

impl Columns {
    /// Whether a table with this answer has the column `query`.
    pub fn needs_query(answer: &Answer) -> bool {
        let query = query_of(answer);
        UNSEEN_KEYS.iter().any(|key| query.get(key).is_some())
    }

    /// The rows for print. They have a board's size and its pair in place of the board, no wording that may change, and a bound
    /// only where it is not met.
    pub fn for_print(&self, answers: &[Answer]) -> Vec<Cells> {
        let row = |answer: &Answer| {
            let (mut cells, found) = (self.cells(Ok(answer)), answer.evaluation());
            cells.retain(|(name, _)| {
                !"board method reason query count_complete p q rows columns"
                    .split(' ')
                    .any(|idle| idle == name)
            });
            for bound in
                answer.objectives().into_iter().filter(|bound| bound.value == Some(bound.lower_bound))
            {
                cells
                    .iter_mut()
                    .filter(|(name, _)| *name == format!("{}_lower_bound", bound.name))
                    .for_each(|(_, text)| text.clear());
            }
            for (_, text) in cells.iter_mut().filter(|(name, _)| name == "count") {
                *text = answer.count().map(describe_count).unwrap_or_default();
            }
            for (_, text) in cells.iter_mut().filter(|(name, _)| name == "decimal") {
                *text = format!("{:.4}", answer.target().to_f64());
            }
            let measures = [
                cell("size", found.map(|found| found.board().size())),
                cell("start_degree", found.map(Evaluation::start_degree)),
                cell("edges", found.map(Evaluation::edges)),
            ];
            let missing = Vec::from_iter(
                measures.into_iter().filter(|(name, _)| cells.iter().all(|(other, _)| other != name)),
            );
            [cells, missing].concat()
        };
        answers.iter().map(row).collect()
    }

    /// The row of an answer, or of an error's message.
    pub fn cells(&self, entry: Result<&Answer, &str>) -> Cells {
        let (answer, status) =
            (entry.ok(), entry.map_or("error".to_owned(), |answer| answer.status().to_string()));
        let mut cells = vec![cell("target", answer.map(Answer::target)), cell("status", Some(status))];
        let bounds = answer.map(Answer::objectives).unwrap_or_default();
        for (index, objective) in self.objectives.iter().enumerate() {
            cells.push(cell(objective.to_string(), bounds.get(index).and_then(|bound| bound.value)));
            cells.push(cell(
                format!("{objective}_lower_bound"),
                bounds.get(index).map(|bound| bound.lower_bound),
            ));
        }
        cells.extend([
            cell("board", answer.and_then(Answer::board).filter(|_| !self.hides_witness).map(Board::fen)),
            cell("method", answer.map(Answer::method)),
            cell("reason", entry.map_or_else(Some, Answer::reason)),
        ]);
        cells.extend(self.size.then(|| cell("size", answer.and_then(Answer::exact_size))));
        cells.extend(self.requested.then(|| cell("requested", answer.and_then(Answer::requested))));
        if self.count {
            let count = answer.and_then(Answer::count);
            cells.push(cell("count", count.map(|count| count.boards)));
            cells.push(cell("count_complete", count.map(|count| count.complete)));
        }
        self.details.add(&mut cells, answer.map(Answer::target), answer.and_then(Answer::evaluation));
        if self.stats {
            let total = answer.and_then(Answer::stats).map(|stats| stats.total);
            cells.push(cell("seconds", total.map(|total| format!("{:.6}", total.seconds))));
            cells.extend(
                total
                    .unwrap_or_else(Counts::default)
                    .named()
                    .into_iter()
                    .map(|(name, count)| cell(name, count)),
            );
        }
        cells.extend(self.added.then(|| cell("added", answer.and_then(Answer::added_obstacles))));
        cells.extend(self.query.then(|| cell("query", answer.map(query_of))));
        cells
    }
}

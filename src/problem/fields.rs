//! Named fields, such as a table's columns, that hold a target and options of its own.

use super::{option::OPTIONS, query::Query};
use crate::{
    base::{Error, Result, refuse},
    value::{Target, target_in, whole_number},
};

/// Options that hold for a whole run. A field with such a name is refused, so that it is not ignored.
const OPTIONS_OF_A_RUN: &str = "all limit count nearest backend solver solver_arg keep_files time_limit \
    total_time memory_limit threads seed certificate certify_with map";
/// These give `board` in a question, and describe the board that was found in a result.
const DIMENSIONS: [&str; 3] = ["size", "rows", "columns"];

/// A target, with the options that were given for it alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The fraction.
    pub target: Target,
    /// Names and values, as [`Query::option`] takes them.
    pub options: Vec<(&'static str, String)>,
}

impl From<Target> for Request {
    fn from(target: Target) -> Self {
        Self { target, options: Vec::new() }
    }
}

impl Request {
    /// The query with these options in place of its own.
    pub fn apply(&self, query: Query) -> Result<Query> {
        self.options
            .iter()
            .try_fold(query, |query, (name, text)| query.option(name, text).map_err(|error| error.at(name)))
    }
}

/// What the names of a table's columns, or of the words of a contest's input, mean.
///
/// ```
/// use returned_knight::Fields;
///
/// let fields = Fields::new(["P", "Q", "Max obstacles", "note"]).expect("P and Q give a target");
/// let request = fields.read(&["22", "3", "14", "hard"])?;
/// assert_eq!((request.target, request.options), ("22/3".parse()?, vec![("max_obstacles", "14".to_owned())]));
/// assert_eq!(fields.ignored(), ["note"]);
/// # Ok::<(), returned_knight::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fields {
    names: Vec<String>,
    /// The target's place, or those of P and Q.
    pub(crate) target: Vec<usize>,
    /// The place and name of each field that names an option.
    options: Vec<(usize, &'static str)>,
    holds_results: bool,
}

fn normalised(name: &str) -> String {
    name.trim()
        .trim_start_matches("--")
        .to_lowercase()
        .replace([' ', '-'], "_")
        .replace("minimise", "minimize")
}

impl Fields {
    /// `None` unless the names have a target: `target`, `fraction`, `value`, or `p` and `q`.
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Self> {
        let names: Vec<String> = names.into_iter().map(|name| normalised(name.as_ref())).collect();
        let find =
            |known: &[&str]| known.iter().find_map(|known| names.iter().position(|name| name == known));
        let single = |known: &[&str]| find(known).map(|place| vec![place]);
        let target = single(&["target", "targets", "fraction", "p/q"])
            .or_else(|| Some(vec![find(&["p", "numerator"])?, find(&["q", "denominator"])?]))
            .or_else(|| single(&["value", "return_time"]))?;
        let known = || OPTIONS.into_iter().chain(DIMENSIONS).chain(OPTIONS_OF_A_RUN.split(' '));
        let option = |(place, name): (usize, &String)| Some((place, known().find(|known| known == name)?));
        // Each table of ours that has a size shows itself by these, for which a list of questions has no use.
        let is_sign = |name: &String| name == "start_degree" || name.ends_with("_lower_bound");
        let is_of_answers = ["status", "method", "reason"].into_iter().all(|name| find(&[name]).is_some());
        Some(Self {
            holds_results: is_of_answers || names.iter().any(is_sign),
            options: names.iter().enumerate().filter_map(option).collect(),
            names,
            target,
        })
    }

    /// The names that give neither the target nor an option.
    pub fn ignored(&self) -> Vec<&str> {
        let is_used =
            |place: &usize| self.target.contains(place) || self.options.iter().any(|(used, _)| used == place);
        (0..self.names.len()).filter(|place| !is_used(place)).map(|place| &*self.names[place]).collect()
    }

    /// The names in lower case, with `_` between words.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether a row is the entry that a batch gives a bad line.
    pub(crate) fn is_error_row(&self, cells: &[String]) -> bool {
        self.names.iter().zip(cells).any(|(name, cell)| name == "status" && cell == "error")
    }

    pub(crate) fn read_target(&self, cells: &[impl AsRef<str>]) -> Result<Target> {
        if cells.iter().skip(self.names.len()).any(|cell| !cell.as_ref().is_empty()) {
            refuse!(
                "there are more fields than the header's {}; write a decimal with a point",
                self.names.len()
            );
        }
        let needed =
            |place| cell(cells, place).ok_or_else(|| Error::Input(format!("column {} is empty", place + 1)));
        match self.target[..] {
            [p, q] => Target::new(whole_number(needed(p)?)?, whole_number(needed(q)?)?),
            _ => target_in(needed(self.target[0])?),
        }
    }

    /// Reads one text for each name. An option whose text is empty or missing is left out.
    pub fn read(&self, cells: &[impl AsRef<str>]) -> Result<Request> {
        self.request(self.read_target(cells)?, cells)
    }

    /// Adds the options in `cells` to their target.
    pub(crate) fn request(&self, target: Target, cells: &[impl AsRef<str>]) -> Result<Request> {
        let filled = |place| cell(cells, place).filter(|text| !is_missing(text));
        let mut given: Vec<_> =
            self.options.iter().filter_map(|&(place, name)| Some((name, filled(place)?))).collect();
        // Our own rows hold what was found, under some of the same names.
        let is_ours =
            self.holds_results || given.iter().any(|&(name, text)| name == "board" && is_drawn(text));
        given.retain(|&(name, text)| match name {
            "board" => !is_drawn(text),
            // The option takes no number, so a number is what someone has counted.
            "count" if whole_number(text).is_ok() => false,
            _ => !is_ours || OPTIONS.contains(&name),
        });
        Ok(Request { target, options: options(&given)? })
    }
}

fn cell(cells: &[impl AsRef<str>], place: usize) -> Option<&str> {
    cells.get(place).map(|cell| cell.as_ref().trim()).filter(|cell| !cell.is_empty())
}

/// Whether a cell is empty, or marked so as R and pandas do.
pub(crate) fn is_missing(cell: &str) -> bool {
    ["", "NA", "NaN", "nan", "<NA>"].contains(&cell)
}

/// Whether a cell holds a board's squares and not its size: its one letter is the start.
fn is_drawn(text: &str) -> bool {
    let mut letters = text.matches(char::is_alphabetic);
    matches!((letters.next(), letters.next()), (Some("N" | "n" | "K" | "k"), None))
}

/// Turns each way to give a size into `board`, and refuses what cannot apply to one target.
fn options(given: &[(&'static str, &str)]) -> Result<Vec<(&'static str, String)>> {
    let find = |wanted| given.iter().find(|&&(name, _)| name == wanted).map(|&(_, text)| text);
    let mut options: Vec<(&str, String)> = Vec::new();
    for (index, &(name, text)) in given.iter().enumerate() {
        if given[..index].iter().any(|&(earlier, _)| earlier == name) {
            refuse!("{name} is given twice");
        }
        options.push(match (name, find("rows").zip(find("columns"))) {
            ("rows", Some((rows, columns))) => {
                ("board", format!("{}x{}", whole_number(rows)?, whole_number(columns)?))
            }
            ("columns", Some(_)) => continue,
            ("rows" | "columns", None) => refuse!("a size needs both rows and columns"),
            ("size", _) => ("board", text.to_owned()),
            _ if OPTIONS.contains(&name) => (name, text.to_owned()),
            _ => {
                refuse!("{name} is an option of the whole run, and not of one target; remove it or rename it")
            }
        });
    }
    if options.iter().filter(|(name, _)| name.ends_with("board")).count() > 1 {
        refuse!("the size is given twice; keep one of board, max_board, size, or rows and columns");
    }
    Ok(options)
}

//! The command's options, as keyword arguments.

use std::{path::PathBuf, time::Duration};

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};
use returned_knight as rk;

use crate::{
    arguments::{
        argument, bytes, each, is_integer, named, names, optional, parsed, piece, size, square, squares,
        text, threads, time, whole,
    },
    board::read_map,
    results::{InputError, Object, exception},
};

const KEYWORDS: &str = "board, max_board, map, start, open, blocked, degree, symmetry, piece, torus, cylinder, \
    minimize, max_obstacles, max_area, max_squares, count, stats, backend, solver, solver_arg, keep_files, certify_with, time_limit, total_time, \
    memory_limit, threads, seed, state";
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);
/// The side of the largest board that is allowed unless another is named.
const USUAL_SIDE: usize = 30;

#[derive(Clone)]
pub struct Options {
    pub query: rk::Query,
    /// It is not in the query, since only one solver at a time can have it.
    pub state: Option<PathBuf>,
    pub rules: rk::Rules,
    pub time_limit: Option<Duration>,
    pub total_time: Option<Duration>,
    /// Of the largest board that is allowed.
    pub area: usize,
    /// Whether an answer is to have its count or its cost.
    pub has_extras: bool,
    pub has_chosen_engine: bool,
}

impl Options {
    pub fn new(keywords: &Bound<PyDict>) -> PyResult<Self> {
        let mut options = Self {
            query: rk::Query::new(),
            state: None,
            rules: rk::Rules::default(),
            time_limit: Some(USUAL_TIME_LIMIT),
            total_time: None,
            area: USUAL_SIDE * USUAL_SIDE,
            has_extras: false,
            has_chosen_engine: false,
        };
        let given = |name: &str| keywords.get_item(name).ok().flatten().filter(|value| !value.is_none());
        // First, since other keywords may overrule the piece that it names.
        if let Some(map) = given("map") {
            if given("board").or(given("max_board")).is_some() {
                return Err(InputError::new_err("a map has its own size, so leave out board and max_board"));
            }
            let start = optional("start", given("start").as_ref(), square)?;
            let (map, rules) = named(map.py(), "map", read_map(&map, start))?;
            (options.area, options.rules) = (map.size().area(), rules);
            options.query = options.query.map(&map);
        }
        for (name, value) in keywords {
            let name = text(&name)?;
            named(value.py(), &name, options.set(&name, &value))?;
        }
        // A keyword overrules the shape that a map names.
        match (
            given("torus").is_some() && options.rules.torus,
            given("cylinder").is_some() && options.rules.cylinder,
        ) {
            (true, false) => options.rules.cylinder = false,
            (false, true) => options.rules.torus = false,
            _ => {}
        }
        // A table's piece is looked for only if none is named.
        if given("piece").is_some() || options.rules != rk::Rules::default() {
            options.query = options.query.rules(options.rules.clone());
        }
        options.query = options.query.time_limit(options.time_limit);
        Ok(options)
    }

    fn set(&mut self, name: &str, value: &Object) -> PyResult<()> {
        let query = std::mem::take(&mut self.query);
        let path = || value.extract::<PathBuf>();
        let time = || if value.is_none() { Ok(None) } else { time(value) };
        match name {
            "time_limit" => self.time_limit = time()?,
            "total_time" => self.total_time = time()?,
            _ if value.is_none() => {}
            "piece" => self.rules.piece = piece(value)?,
            "torus" => self.rules.torus = value.extract()?,
            "cylinder" => self.rules.cylinder = value.extract()?,
            "state" => self.state = Some(path()?),
            "board" | "max_board" => self.area = size(value)?.area(),
            "count" | "stats" => self.has_extras |= value.extract::<bool>()?,
            "backend" | "solver" => self.has_chosen_engine = true,
            _ => {}
        }
        self.query = match name {
            "time_limit" | "total_time" | "piece" | "torus" | "cylinder" | "map" | "state" => query,
            _ if value.is_none() && KEYWORDS.split(", ").any(|known| known == name) => query,
            "board" => query.board(size(value)?),
            "max_board" => query.max_board(size(value)?),
            "start" => query.start(square(value)?),
            "open" => squares(value)?.into_iter().fold(query, rk::Query::open),
            "blocked" => squares(value)?.into_iter().fold(query, rk::Query::blocked),
            "degree" if is_integer(value) => query.degrees([whole(value)?]),
            "degree" if let Ok(text) = text(value) => query.option(name, &text).map_err(exception)?,
            "degree" => query.degrees(each(value, "a whole number or a list of them", whole)?),
            "minimize" | "minimise" => query.minimize(names(value)?),
            "max_obstacles" => query.max_obstacles(whole(value)?),
            "max_area" => query.max_area(whole(value)?),
            "max_squares" => query.max_squares(whole(value)?),
            "symmetry" => {
                let names = text(value).or_else(|_| {
                    each(value, "a name or a list of names", text).map(|names| names.join(","))
                })?;
                query.option(name, &names).map_err(exception)?
            }
            "count" => query.count(value.extract()?),
            "stats" => query.stats(value.extract()?),
            "backend" => query.backend(parsed(value)?),
            "solver" => query.solver(path()?),
            "solver_arg" if let Ok(only) = argument(value) => query.solver_arg(only),
            "solver_arg" => each(value, "text, a Path or a list of them", argument)?
                .into_iter()
                .fold(query, rk::Query::solver_arg),
            "keep_files" => query.keep_files(path()?),
            "certify_with" => query.certify_with(path()?),
            "memory_limit" => query.memory_limit(bytes(value)?),
            "threads" => query.threads(threads(value)?),
            "seed" => query.seed(whole(value)? as u64),
            _ => {
                return Err(PyTypeError::new_err(format!("there is no such option; choose from {KEYWORDS}")));
            }
        };
        Ok(())
    }
}

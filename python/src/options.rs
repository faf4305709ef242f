//! The command's options, as keyword arguments.

use std::{path::PathBuf, time::Duration};

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};
use returned_knight as rk;

use crate::{
    arguments::{
        argument, bytes, each, is_integer, named, names, parsed, piece, size, square, squares, text, threads,
        time, whole,
    },
    results::{Object, exception},
};

const KEYWORDS: &str = "board, max_board, start, open, blocked, degree, piece, torus, minimize, max_obstacles, count, \
    stats, backend, solver, solver_arg, keep_files, certify_with, time_limit, total_time, memory_limit, threads, seed, \
    state";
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
        for (name, value) in keywords {
            let name = text(&name)?;
            named(value.py(), &name, options.set(&name, &value))?;
        }
        options.query = options.query.rules(options.rules.clone()).time_limit(options.time_limit);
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
            "state" => self.state = Some(path()?),
            "board" | "max_board" => self.area = size(value)?.area(),
            "count" | "stats" => self.has_extras |= value.extract::<bool>()?,
            "backend" | "solver" => self.has_chosen_engine = true,
            _ => {}
        }
        self.query = match name {
            "time_limit" | "total_time" | "piece" | "torus" | "state" => query,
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

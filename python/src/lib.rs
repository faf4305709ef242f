//! The compiled part of the Python package. Doc comments on what Python sees are its docstrings.

mod answer;
mod arguments;
mod board;
mod certificates;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod listing;
mod options;
mod parts;
mod results;
mod solver;
mod work;

use std::{ffi::OsString, io::Write};

use pyo3::prelude::*;

/// Run the command on these words, of which the first is its name, and return its exit code.
///
/// It takes over the process's signals and may end the process, so only `__main__` calls it.
#[pyfunction]
fn run_command(py: Python, words: Vec<OsString>) -> u8 {
    let code = py.detach(|| cli::main(words));
    // Rust does this when its own `main` ends. The command has reported any write that failed.
    let _ = std::io::stdout().flush();
    code
}

/// The compiled part of `returned_knight`.
#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add_class::<answer::Answer>()?;
    module.add_class::<board::Board>()?;
    module.add_class::<listing::Listing>()?;
    module.add_class::<solver::Solver>()?;
    module.add_function(wrap_pyfunction!(answer::read_results, module)?)?;
    module.add_function(wrap_pyfunction!(answer::page, module)?)?;
    module.add_function(wrap_pyfunction!(certificates::verify, module)?)?;
    module.add_function(wrap_pyfunction!(parts::split_state, module)?)?;
    module.add_function(wrap_pyfunction!(parts::work_on_part, module)?)?;
    module.add_function(wrap_pyfunction!(parts::seconds, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}

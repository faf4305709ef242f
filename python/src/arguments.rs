//! Python's values as the library's. Text goes to the parsers that the command uses.

use std::{
    ffi::OsString,
    fs::File,
    path::{Path, PathBuf},
    str::FromStr,
    time::Duration,
};

use pyo3::{
    exceptions::PyTypeError,
    intern,
    prelude::*,
    types::{PyBool, PyBytes, PyDict, PyIterator, PyString, PyTuple},
};
use returned_knight as rk;

use crate::results::{InputError, Object, exception, view};

pub fn wrong_type(value: &Object, wanted: &str) -> PyErr {
    let kind = value.get_type().name().map_or_else(|_| "this".to_owned(), |name| name.to_string());
    PyTypeError::new_err(format!("expected {wanted}, not {kind}"))
}

/// Puts the argument's name before the message of an error in reading it.
pub fn named<T>(py: Python, name: impl std::fmt::Display, read: PyResult<T>) -> PyResult<T> {
    read.map_err(|error| {
        match error.is_instance_of::<InputError>(py) || error.is_instance_of::<PyTypeError>(py) {
            true => PyErr::from_type(error.get_type(py), format!("{name}: {}", error.value(py))),
            false => error,
        }
    })
}

/// Reads an argument that may be left out.
pub fn optional<T>(
    name: &str,
    value: Option<&Object>,
    read: impl Fn(&Object) -> PyResult<T>,
) -> PyResult<Option<T>> {
    value.map(|value| named(value.py(), name, read(value))).transpose()
}

fn is_text(value: &Object) -> bool {
    value.is_instance_of::<PyString>()
}

/// Whether it is an int, or numpy's or Sage's. An array has `__index__` too, but refuses it.
pub fn is_integer(value: &Object) -> bool {
    !value.is_instance_of::<PyBool>() && value.call_method0(intern!(value.py(), "__index__")).is_ok()
}

pub fn text(value: &Object) -> PyResult<String> {
    value
        .cast::<PyString>()
        .map(|text| text.to_string_lossy().into_owned())
        .map_err(|_| wrong_type(value, "text"))
}

pub fn parsed<T: FromStr<Err = rk::Error>>(value: &Object) -> PyResult<T> {
    text(value)?.parse().map_err(exception)
}

pub fn whole(value: &Object) -> PyResult<usize> {
    if !is_integer(value) {
        return Err(wrong_type(value, "a whole number"));
    }
    value.extract().map_err(|_| InputError::new_err(format!("{value} is negative or too large")))
}

pub fn target(value: &Object) -> PyResult<rk::Target> {
    let py = value.py();
    if is_text(value) {
        return parsed(value);
    }
    // In Sage, these are methods.
    let term = |name| {
        let term = value.getattr(name).ok()?;
        let term = if term.is_callable() { term.call0().ok()? } else { term };
        is_integer(&term).then_some(term)
    };
    if !value.is_instance_of::<PyBool>()
        && let Some((p, q)) = term(intern!(py, "numerator")).zip(term(intern!(py, "denominator")))
    {
        return match (p.extract(), q.extract()) {
            (Ok(p), Ok(q)) => rk::Target::new(p, q).map_err(exception),
            _ => format!("{}/{}", p.str()?, q.str()?).parse().map_err(exception),
        };
    }
    if is_integer(value) || value.is_instance(&py.import("decimal")?.getattr("Decimal")?)? {
        return parsed(value.str()?.as_any());
    }
    match value.extract::<f64>() {
        Ok(number) if !value.is_instance_of::<PyBool>() => {
            Err(PyTypeError::new_err(advice_on_float(py, number)))
        }
        _ => Err(wrong_type(value, "a target: a Fraction, an int, or text such as \"22/3\"")),
    }
}

fn advice_on_float(py: Python, number: f64) -> String {
    let guess = || -> PyResult<(u64, u64)> {
        let exact = py.import("fractions")?.getattr("Fraction")?.call1((number,))?;
        exact.call_method1("limit_denominator", (100,))?.call_method0("as_integer_ratio")?.extract()
    };
    // Only a fraction that rounds to the number is offered; single precision lets numpy's float32 in.
    let advice = match guess().ok().filter(|&(p, q)| (p as f64 / q as f64) as f32 == number as f32) {
        Some((p, 1)) => p.to_string(),
        Some((p, q)) => format!("Fraction({p}, {q}) or \"{p}/{q}\""),
        None => "Fraction(P, Q) or \"P/Q\", with whole numbers P and Q".into(),
    };
    format!("{number:?} is a float, which cannot hold a fraction such as 22/3 exactly; write {advice}")
}

/// Whether it is a DataFrame, of pandas or another library. Iterating over one does not give its rows.
pub fn is_frame(value: &Object) -> bool {
    value.hasattr(intern!(value.py(), "columns")).unwrap_or(false)
}

pub fn items<'py>(values: &Object<'py>) -> Option<Bound<'py, PyIterator>> {
    let is_other = is_text(values) || values.is_instance_of::<PyBytes>() || values.is_instance_of::<PyDict>();
    values.try_iter().ok().filter(|_| !is_other && !is_frame(values))
}

/// The items of a collection, each read by `read`.
pub fn each<T>(values: &Object, wanted: &str, read: impl Fn(&Object) -> PyResult<T>) -> PyResult<Vec<T>> {
    let items = items(values).ok_or_else(|| wrong_type(values, wanted))?;
    let read_item = |(index, item): (usize, PyResult<Object>)| {
        values.py().check_signals()?;
        named(values.py(), format_args!("item {index}"), read(&item?))
    };
    items.enumerate().map(read_item).collect()
}

/// Two whole numbers, if that is what it holds.
pub fn pair(value: &Object) -> Option<PyResult<(usize, usize)>> {
    let item = |index: usize| value.get_item(index).ok().filter(is_integer);
    let (first, second) = value.len().is_ok_and(|length| length == 2).then(|| item(0).zip(item(1)))??;
    Some(whole(&first).and_then(|first| Ok((first, whole(&second)?))))
}

pub fn size(value: &Object) -> PyResult<rk::Size> {
    let (rows, columns) = match value {
        _ if is_text(value) => return parsed(value),
        _ if let Some(sides) = pair(value) => sides?,
        _ if is_integer(value) => whole(value).map(|side| (side, side))?,
        _ => return Err(wrong_type(value, "a size such as 8, (8, 8) or \"8x8\"")),
    };
    rk::Size::new(rows, columns).map_err(exception)
}

pub fn square(value: &Object) -> PyResult<rk::Square> {
    match pair(value) {
        Some(place) => place.map(|(row, column)| rk::Square::new(row, column)),
        None if is_text(value) => parsed(value),
        None => Err(wrong_type(value, "a square such as \"b1\" or (row, column)")),
    }
}

/// Names in one text, with commas or spaces between them, or in a collection.
pub fn names<T: FromStr<Err = rk::Error>>(value: &Object) -> PyResult<Vec<T>> {
    if !is_text(value) {
        return each(value, "a name or a list of names", parsed);
    }
    text(value)?
        .split([',', ';', ' '])
        .filter(|name| !name.is_empty())
        .map(|name| name.parse().map_err(exception))
        .collect()
}

/// The rows and the columns, if it is a tuple of two arrays, as `numpy.where` returns them.
fn index_arrays<'py>(value: &Object<'py>) -> Option<[Object<'py>; 2]> {
    let is_vector = |array: &Object| array.getattr("ndim").is_ok_and(|axes| axes.eq(1).unwrap_or(false));
    let arrays: [Object; 2] = Vec::from_iter(value.cast::<PyTuple>().ok()?).try_into().ok()?;
    arrays.iter().all(is_vector).then_some(arrays)
}

pub fn squares(value: &Object) -> PyResult<Vec<rk::Square>> {
    if let Some([rows, columns]) = index_arrays(value) {
        let (rows, columns) = (each(&rows, "rows", whole)?, each(&columns, "columns", whole)?);
        if rows.len() != columns.len() {
            return Err(InputError::new_err("two arrays are rows and columns, and must be equally long"));
        }
        return Ok(rows.into_iter().zip(columns).map(|(row, column)| rk::Square::new(row, column)).collect());
    }
    match text(value) {
        Ok(text) if text.trim().is_empty() => Ok(Vec::new()),
        Ok(text) => rk::Square::parse_list(&text).map_err(exception),
        Err(_) if pair(value).is_none() => each(value, "a square or a list of squares", square),
        Err(_) => square(value).map(|square| vec![square]),
    }
}

pub fn threads(value: &Object) -> PyResult<usize> {
    match whole(value)? {
        0 => Err(InputError::new_err("there must be at least 1; None means all cores")),
        threads => Ok(threads),
    }
}

/// What a program can be given.
pub fn argument(value: &Object) -> PyResult<OsString> {
    value.extract::<PathBuf>().map(Into::into).map_err(|_| wrong_type(value, "text or a Path"))
}

/// A table's rows, each with the options that its columns give, or else a collection's targets.
pub fn requests(targets: &Object) -> PyResult<Vec<rk::Request>> {
    if !is_frame(targets) {
        return each(targets, "a list of targets", |value| target(value).map(rk::Request::from));
    }
    let (names, rows): (Vec<String>, Vec<Vec<String>>) =
        view(targets.py(), "cells")?.call1((targets,))?.extract()?;
    let fields = rk::Fields::new(&names).ok_or_else(|| {
        InputError::new_err(format!("the table needs a column target, or p and q, and has {names:?}"))
    })?;
    let read = |(index, row): (usize, &Vec<String>)| {
        fields.read(row).map_err(|error| exception(error.at(format_args!("row {index}"))))
    };
    rows.iter().enumerate().map(read).collect()
}

pub fn piece(value: &Object) -> PyResult<rk::Piece> {
    pair(value).map_or_else(|| parsed(value), |leap| rk::Piece::new([leap?]).map_err(exception))
}

/// `None` for no limit.
pub fn time(value: &Object) -> PyResult<Option<Duration>> {
    let seconds = match text(value) {
        Ok(text) if text.eq_ignore_ascii_case("none") => return Ok(None),
        Ok(text) if let Ok(time) = humantime::parse_duration(&text) => return Ok(Some(time)),
        Ok(text) => text.parse().unwrap_or(f64::NAN),
        Err(_) => (value.call_method0("total_seconds").as_ref().unwrap_or(value).extract())
            .map_err(|_| wrong_type(value, "seconds, a timedelta, text such as \"2h\", or None"))?,
    };
    match Duration::try_from_secs_f64(seconds) {
        Err(_) if seconds > 0.0 => Ok(None),
        Err(_) => Err(InputError::new_err(format!(
            "{value:?} is not a time; write seconds, \"500ms\", \"2h\" or None"
        ))),
        Ok(time) => Ok(Some(time)),
    }
}

pub fn bytes(value: &Object) -> PyResult<u64> {
    let bytes = match text(value) {
        Ok(text) => parse_size::Config::new().with_binary().parse_size(text).unwrap_or(0),
        Err(_) => whole(value)? as u64,
    };
    match bytes >= 16 << 20 {
        true => Ok(bytes),
        false => Err(InputError::new_err(format!(
            "{value:?} is not a size of at least 16M; write bytes, \"512M\" or \"8G\""
        ))),
    }
}

pub fn open(path: &Path) -> rk::Result<File> {
    File::open(path).map_err(|error| rk::Error::Io(format!("cannot read {}", path.display()), error))
}

//! Values and errors on their way to Python.

use std::ffi::CString;

use pyo3::{
    IntoPyObjectExt,
    call::PyCallArgs,
    exceptions::{PyOSError, PyRuntimeWarning},
    import_exception,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyType},
};
use returned_knight as rk;

import_exception!(returned_knight._errors, InputError);
import_exception!(returned_knight._errors, InternalError);
import_exception!(returned_knight._errors, LimitError);
import_exception!(returned_knight._errors, SolverError);
import_exception!(returned_knight._errors, StoppedError);

pub type Object<'py> = Bound<'py, PyAny>;

pub fn exception(error: rk::Error) -> PyErr {
    let message = error.to_string();
    match error {
        rk::Error::Input(_) => InputError::new_err(message),
        rk::Error::Limit(_) => LimitError::new_err(message),
        rk::Error::Solver(_) => SolverError::new_err(message),
        rk::Error::Stopped(_) => StoppedError::new_err(message),
        // From the number, Python picks a subclass such as FileNotFoundError.
        rk::Error::Io(_, cause) if let Some(number) = cause.raw_os_error() => {
            PyOSError::new_err((number, message))
        }
        rk::Error::Io(..) => PyOSError::new_err(message),
        _ => InternalError::new_err(message),
    }
}

pub fn warn(py: Python, message: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(message)?, 1)
}

pub fn fraction(py: Python<'_>, value: rk::Target) -> PyResult<Object<'_>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    FRACTION.import(py, "fractions", "Fraction")?.call1((value.numerator(), value.denominator()))
}

/// An instance of a class in `_results.py`, from its fields in order.
pub fn result<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> PyResult<Object<'py>> {
    py.import("returned_knight._results")?.getattr(class)?.call1(fields)
}

/// A function in `_views.py`.
pub fn view<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    py.import("returned_knight._views")?.getattr(name)
}

/// What `__reduce__` returns for an object that these arguments make again, under every protocol of pickle.
pub fn remade<'py>(
    object: &Object<'py>,
    arguments: impl IntoPyObject<'py>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<Object<'py>> {
    let make = object.py().import("copyreg")?.getattr("__newobj_ex__")?;
    (make, (object.get_type(), arguments, keywords)).into_bound_py_any(object.py())
}

pub fn objectives<'py>(py: Python<'py>, bounds: &[rk::Bound]) -> PyResult<Bound<'py, PyDict>> {
    let named = PyDict::new(py);
    for bound in bounds {
        named.set_item(bound.name.to_string(), result(py, "Bound", (bound.value, bound.lower_bound))?)?;
    }
    Ok(named)
}

pub fn describe(bound: &rk::Bound) -> String {
    match bound.value {
        Some(value) if value == bound.lower_bound => format!("{} {value}", bound.name),
        Some(value) => format!("{} {} to {value}", bound.name, bound.lower_bound),
        None => format!("{} at least {}", bound.name, bound.lower_bound),
    }
}

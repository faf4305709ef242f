//! The library for the playground. Values cross as JSON, whose types are in `web/playground/library.js`.

mod board;
mod search;
mod walker;

use returned_knight::{Query, Target};
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

/// Names and values, as `Query::option` takes them.
type Options = std::collections::BTreeMap<String, String>;

fn query(options: &Options) -> Result<Query> {
    Ok(options.iter().try_fold(Query::new(), |query, (name, value)| query.option(name, value))?)
}

/// A target as people write it, in lowest terms.
#[wasm_bindgen(js_name = readTarget)]
pub fn read_target(text: &str) -> Result<String> {
    Ok(text.parse::<Target>()?.to_string())
}

//! Runs wasm-bindgen: `bind ENGINE.wasm FOLDER`. Its version must be the engine's, and as a crate it has that from `Cargo.lock`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, engine, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: bind ENGINE.wasm FOLDER".into());
    };
    Ok(Bindgen::new()
        .input_path(engine)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?)
}

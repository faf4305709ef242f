//! The input replaces the index, or else the proofs, of a real certificate.
#![no_main]

use std::{fs, path::Path};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let replaced = if bytes.starts_with(b"{") { "json" } else { "drat" };
    let original = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/format-1/certificate");
    for path in fs::read_dir(original).unwrap().map(|entry| entry.unwrap().path()) {
        let content =
            if path.extension().unwrap() == replaced { bytes.to_vec() } else { fs::read(&path).unwrap() };
        fs::write(folder.path().join(path.file_name().unwrap()), content).unwrap();
    }
    returned_knight::verify(folder.path()).unwrap();
});

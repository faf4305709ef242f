//! Tests of the public interface, as one program so that it links once.

mod browser;
mod brute;
mod certificates;
mod certified_tables;
mod commands;
mod differential;
mod documents;
mod imports;
mod input;
mod library;
mod listing;
mod lists;
mod model_files;
mod outside;
mod questions;
mod released;
mod research;
mod sizes;
mod sliders;
mod solver_options;
mod solving;
mod stopping;
mod support;
mod tables;
mod walks;

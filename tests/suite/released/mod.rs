//! What released programs rely on. Add to these tests; never change what they expect.

mod command;
mod library;

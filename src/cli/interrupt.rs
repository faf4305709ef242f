//! Ctrl-C: the first asks the work to stop, and the second exits at once.

use std::sync::{
    LazyLock,
    atomic::{AtomicBool, Ordering::SeqCst},
};

use returned_knight::Cancel;

use super::exit;

static WAITING: AtomicBool = AtomicBool::new(false);

static CANCEL: LazyLock<Cancel> = LazyLock::new(|| {
    let cancel = Cancel::default();
    let flag = cancel.clone();
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        if flag.is_cancelled() || WAITING.load(SeqCst) {
            std::process::exit(exit::INTERRUPTED.into());
        }
        flag.cancel();
    });
    cancel
});

/// The flag that Ctrl-C raises. The first call installs the handler.
pub fn cancel() -> &'static Cancel {
    &CANCEL
}

/// Runs a read that may block. Nothing is unsaved meanwhile, so Ctrl-C exits at once.
pub fn waiting<T>(read: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    let result = read();
    WAITING.store(false, SeqCst);
    result
}

//! Signals and the total time. The first Ctrl-C asks the work to stop, and the second exits at once.

use std::{
    sync::{
        LazyLock, Once, OnceLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Duration,
};

use returned_knight::{Cancel, StopCause};

use super::{exit, output::draft};

static SIGNALLED: LazyLock<Cancel> = LazyLock::new(Cancel::default);
/// Set once some work heeds it.
static HEEDED: OnceLock<Cancel> = OnceLock::new();
static WAITING: AtomicBool = AtomicBool::new(false);

fn on_signal() {
    if SIGNALLED.is_cancelled() || HEEDED.get().is_none() || WAITING.load(SeqCst) {
        draft::salvage();
        std::process::exit(exit::INTERRUPTED.into());
    }
    SIGNALLED.cancel();
}

/// Runs `install`, and then ignores again what was ignored before, such as a hang-up under `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn keeping_ignored(install: impl FnOnce()) {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    let is_ignored = |&signal: &i32| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    };
    let ignored: Vec<i32> =
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(is_ignored).collect();
    install();
    for signal in ignored {
        // SAFETY: no handler is involved.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored(install: impl FnOnce()) {
    install();
}

/// From now on, a signal leaves no draft behind.
pub fn catch_signals() {
    static INSTALLED: Once = Once::new();
    // Without a handler, Ctrl-C still ends the process.
    INSTALLED.call_once(|| keeping_ignored(|| drop(ctrlc::set_handler(on_signal))));
}

/// What stops the command's work: a signal, or the `total_time` of the first call.
pub fn cancel(total_time: Option<Duration>) -> Cancel {
    let cancel =
        HEEDED.get_or_init(|| total_time.map_or_else(|| SIGNALLED.clone(), |time| SIGNALLED.within(time)));
    catch_signals();
    cancel.clone()
}

/// Once the work has been stopped, words for that.
pub fn stopped() -> Option<&'static str> {
    let cause = HEEDED.get()?.cause()?;
    Some(if cause == StopCause::Cancelled { "interrupted" } else { "out of --total-time" })
}

/// Runs a read that may block. Nothing is unsaved meanwhile, so Ctrl-C exits at once.
pub fn waiting<T>(read: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    let result = read();
    WAITING.store(false, SeqCst);
    result
}

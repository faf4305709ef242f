//! Colour, and progress: a live line or a bar on a terminal, and now and then a line in a log.

use std::{
    io::IsTerminal,
    sync::{Mutex, Once},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle, WeakProgressBar};
use returned_knight::{Board, Bound};

use super::streams::tell;

/// When a log first gets a line of progress, and how often after that.
const LOG_INTERVALS: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(60)];

/// Whether boards on standard output may have colour; this honours `NO_COLOR`.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

/// The same characters as the plain board, so that it can still be copied.
pub fn coloured(board: &Board) -> String {
    let paint = |run: &[u8]| {
        let style = match run[0] {
            b'N' => "1;30;103",
            b'#' => "1;31",
            _ => "36",
        };
        format!("\x1b[{style}m{}\x1b[0m", String::from_utf8_lossy(run))
    };
    board
        .rows()
        .iter()
        .map(|row| row.as_bytes().chunk_by(u8::eq).map(paint).collect::<String>())
        .collect::<Vec<_>>()
        .join("\n")
}

pub fn describe_bounds(bounds: &[Bound]) -> String {
    let describe = |bound: &Bound| match bound.value {
        Some(value) if value == bound.lower_bound => format!("{} {value}", bound.name),
        Some(value) => format!("{} {value} (at least {})", bound.name, bound.lower_bound),
        None => format!("{} at least {}", bound.name, bound.lower_bound),
    };
    bounds.iter().map(describe).collect::<Vec<_>>().join(", ")
}

/// Makes this the bar whose progress goes to the log, for as long as it lives.
fn log(bar: &ProgressBar) {
    static CURRENT: Mutex<Option<WeakProgressBar>> = Mutex::new(None);
    static STARTED: Once = Once::new();
    let current = || CURRENT.lock().expect("no thread panics with the lock");
    *current() = Some(bar.downgrade());
    let write_lines = move || {
        for interval in LOG_INTERVALS.into_iter().chain(std::iter::repeat(LOG_INTERVALS[1])) {
            thread::sleep(interval);
            if let Some(bar) = current().as_ref().and_then(WeakProgressBar::upgrade) {
                let done = bar.length().map_or(bar.message(), |all| format!("{} of {all}", bar.position()));
                tell(format_args!("{}{done}, {} s so far", bar.prefix(), bar.elapsed().as_secs()));
            }
        }
    };
    // The work can go on without it.
    STARTED.call_once(|| drop(thread::Builder::new().spawn(write_lines)));
}

fn bar(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr())
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear);
    if std::io::stderr().is_terminal() {
        bar.enable_steady_tick(Duration::from_millis(100));
    } else {
        log(&bar);
    }
    bar
}

/// The time and a message. Like the bar, it is cleared when dropped.
pub fn live_line() -> ProgressBar {
    bar(None, "{spinner} {elapsed} {wide_msg}")
}

pub fn progress_bar(length: u64) -> ProgressBar {
    bar(Some(length), "{prefix}{wide_bar} {human_pos}/{human_len}, {elapsed} so far, about {eta} left")
}

/// Moves a bar by how much is done, and of how much.
pub fn follow(bar: &ProgressBar) -> impl Fn(usize, usize) + Sync {
    |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }
}

//! What several subcommands print: notices, JSON, and a progress bar where a person is watching.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::life::{Progress, printable};

/// Work that ends sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(500);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const BAR_STEPS: u64 = 1000;

/// Unlike `eprintln!`, this does not panic when standard error is closed.
pub(super) fn notice(text: &str) {
    // Whatever the text quotes, it must not steer the terminal.
    let _ = text.lines().try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)));
}

/// Prints one line of JSON.
pub(super) fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(value)?)
}

/// Does `work`, with a bar under `label` if it is long and standard error is a terminal.
pub(super) fn with_progress<T>(label: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    std::thread::scope(|scope| {
        // Dropped when the work ends, which wakes the thread.
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut bar = None;
            while done.recv_timeout(if bar.is_some() { REDRAW_INTERVAL } else { BAR_DELAY })
                == Err(RecvTimeoutError::Timeout)
            {
                if let Some(fraction) = progress.fraction() {
                    bar.get_or_insert_with(|| new_bar(label))
                        .set_position((fraction * BAR_STEPS as f32) as u64);
                }
            }
            bar.inspect(ProgressBar::finish_and_clear);
        });
        work(progress)
    })
}

fn new_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}% {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(BAR_STEPS).with_style(style).with_message(label)
}

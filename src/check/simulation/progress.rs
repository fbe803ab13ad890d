//! How far a check has come, and the time left, on stderr. Without the `cli` feature it shows nothing.

pub use shown::Progress;

#[cfg(feature = "cli")]
mod shown {
    use std::io::Write;
    use std::sync::atomic::{AtomicU64, Ordering};

    use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

    /// The seconds between lines, where stderr is no terminal.
    const INTERVAL: u64 = 10;

    /// The progress of one check.
    pub struct Progress {
        bar: ProgressBar,
        /// Where lines stand in for the bar, how many intervals have had theirs.
        lines: Option<AtomicU64>,
    }

    impl Progress {
        /// For about this many games. It shows nothing unless it is `wanted`.
        pub fn new(wanted: bool, games: u64) -> Self {
            let style = ProgressStyle::with_template("{msg:28} {bar:32} {percent}%, about {eta} left");
            let bar = if wanted { ProgressBar::new(games) } else { ProgressBar::hidden() };
            let bar = bar.with_style(style.expect("it is well formed")).with_finish(ProgressFinish::AndClear);
            Self { lines: (wanted && bar.is_hidden()).then(AtomicU64::default), bar }
        }

        /// Another part of the work begins.
        pub fn begin(&self, caption: &'static str) {
            self.bar.set_message(caption);
        }

        /// Work as great as this many games is done.
        pub fn advance(&self, games: u64) {
            self.bar.inc(games);
            let Some(lines) = &self.lines else { return };
            let elapsed = self.bar.elapsed();
            let due = elapsed.as_secs() / INTERVAL;
            if lines.fetch_max(due, Ordering::Relaxed) < due {
                let done = (self.bar.position() as f64 / self.bar.length().unwrap_or(1) as f64).clamp(0.001, 0.99);
                let (caption, left) = (self.bar.message(), HumanDuration(elapsed.mul_f64((1.0 - done) / done)));
                // Progress that cannot be written is no reason to stop.
                writeln!(std::io::stderr(), "{caption}: {:.0}% done, about {left} left", 100.0 * done).ok();
            }
        }
    }
}

#[cfg(not(feature = "cli"))]
mod shown {
    pub struct Progress;

    impl Progress {
        pub fn new(_: bool, _: u64) -> Self {
            Self
        }

        pub fn begin(&self, _: &'static str) {}

        pub fn advance(&self, _: u64) {}
    }
}

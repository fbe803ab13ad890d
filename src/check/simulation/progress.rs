//! A bar on stderr that shows how far the games have come. Without the `cli` feature it shows nothing.

/// The progress of one check.
pub struct Progress {
    #[cfg(feature = "cli")]
    bar: indicatif::ProgressBar,
}

#[cfg(feature = "cli")]
impl Progress {
    /// It draws nothing unless it is `wanted` and stderr is a terminal.
    pub fn new(wanted: bool) -> Self {
        use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
        let style = ProgressStyle::with_template("{msg:22} {bar:32} {pos}/{len} games").expect("it is well formed");
        let bar = if wanted { ProgressBar::new(0) } else { ProgressBar::hidden() };
        Self { bar: bar.with_style(style).with_finish(ProgressFinish::AndClear) }
    }

    /// A batch of games begins.
    pub fn begin(&self, caption: &'static str, games: u64) {
        self.bar.reset();
        self.bar.set_length(games);
        self.bar.set_message(caption);
    }

    /// One of them has ended.
    pub fn advance(&self) {
        self.bar.inc(1);
    }
}

#[cfg(not(feature = "cli"))]
impl Progress {
    pub fn new(_: bool) -> Self {
        Self {}
    }

    pub fn begin(&self, _: &'static str, _: u64) {}

    pub fn advance(&self) {}
}

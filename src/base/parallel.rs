//! Work shared among threads, with its results in index order. Without the `cli` feature it is all done in a loop.
//!
//! Only `dyn` closures reach the thread pool, so that its generic code is compiled once.

use std::sync::{Mutex, PoisonError};

pub use threads::{Pool, side_by_side};

/// The result of `job` for each index below `count`.
pub fn map<T: Send>(count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let slots: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
    threads::each(0..count, &|index| *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(job(index)));
    slots.into_iter().filter_map(|slot| slot.into_inner().unwrap_or_else(PoisonError::into_inner)).collect()
}

/// The result of `job` for each of `items`.
pub fn map_items<'a, I: Sync, T: Send>(items: &'a [I], job: impl Fn(&'a I) -> T + Sync) -> Vec<T> {
    map(items.len(), |index| job(&items[index]))
}

/// As [`map`], or else the error with the lowest index.
pub fn try_map<T: Send, E: Send>(count: usize, job: impl Fn(usize) -> Result<T, E> + Sync) -> Result<Vec<T>, E> {
    map(count, job).into_iter().collect()
}

impl Pool {
    /// Does `work`, with its parallel parts on these threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let (mut work, mut result) = (Some(work), None);
        self.install(&mut || result = work.take().map(|work| work()));
        result.expect("the pool does its work once")
    }
}

#[cfg(feature = "cli")]
mod threads {
    use std::ops::Range;

    pub fn each(indices: Range<usize>, job: &(dyn Fn(usize) + Sync)) {
        let middle = indices.start + indices.len() / 2;
        if indices.len() < 2 {
            indices.for_each(job);
        } else {
            rayon_core::join(|| each(indices.start..middle, job), || each(middle..indices.end, job));
        }
    }

    /// Gives each job a thread of its own, so that jobs may wait on each other.
    pub fn side_by_side(jobs: &mut [&mut (dyn FnMut() + Send)]) {
        std::thread::scope(|scope| jobs.iter_mut().for_each(|job| drop(scope.spawn(job))));
    }

    /// A chosen number of threads, or else the caller's.
    pub struct Pool(Option<rayon_core::ThreadPool>);

    impl Pool {
        /// The error says why the threads could not be started.
        pub fn new(threads: Option<usize>) -> Result<Self, String> {
            let pool = threads.map(|threads| rayon_core::ThreadPoolBuilder::new().num_threads(threads).build());
            pool.transpose().map(Self).map_err(|error| error.to_string())
        }

        pub(super) fn install(&self, work: &mut (dyn FnMut() + Send)) {
            match &self.0 {
                Some(pool) => pool.install(work),
                None => work(),
            }
        }
    }
}

#[cfg(not(feature = "cli"))]
mod threads {
    pub fn each(indices: std::ops::Range<usize>, job: &(dyn Fn(usize) + Sync)) {
        indices.for_each(job);
    }

    pub fn side_by_side(jobs: &mut [&mut (dyn FnMut() + Send)]) {
        jobs.iter_mut().for_each(|job| job());
    }

    pub struct Pool;

    impl Pool {
        pub fn new(_threads: Option<usize>) -> Result<Self, String> {
            Ok(Self)
        }

        pub(super) fn install(&self, work: &mut (dyn FnMut() + Send)) {
            work();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_and_errors_keep_their_order_on_any_number_of_threads() {
        for (threads, count) in [(1, 0), (1, 7), (3, 1), (3, 1000)] {
            let pool = Pool::new(Some(threads)).unwrap();
            assert_eq!(pool.run(|| map(count, |index| index)), (0..count).collect::<Vec<_>>());
        }
        assert_eq!(try_map(1000, |index| if index % 300 == 299 { Err(index) } else { Ok(()) }), Err(299));
    }
}

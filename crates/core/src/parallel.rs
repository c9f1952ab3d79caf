//! A parallel map for loading large levels. Its threads end with it, so a server keeps no pool.

use std::thread;

/// Fewer items than this are not worth a thread.
const MIN_ITEMS_PER_THREAD: usize = 256;
const MAX_THREADS: usize = 8;

/// `work` of each item, in order.
pub fn map_in_parallel<'a, T: Sync, U: Send>(items: &'a [T], work: impl Fn(&'a T) -> U + Sync) -> Vec<U> {
    let work_on = |items: &'a [T]| items.iter().map(&work).collect::<Vec<U>>();
    if items.len() < 2 * MIN_ITEMS_PER_THREAD {
        return work_on(items);
    }
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let mut shares = items.chunks(items.len().div_ceil(threads).max(MIN_ITEMS_PER_THREAD));
    let own_share = shares.next().unwrap_or_default();
    thread::scope(|scope| {
        let start = |share| (share, thread::Builder::new().spawn_scoped(scope, move || work_on(share)));
        let others: Vec<_> = shares.map(start).collect();
        let mut results = work_on(own_share);
        for (share, thread) in others {
            results.extend(match thread {
                Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                // The system has no thread to spare.
                Err(_) => work_on(share),
            });
        }
        results
    })
}

//! A background thread with a queue of jobs that the game replaces as its priorities change.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Does jobs `J` one at a time. It has a thread only while there are some. Dropping it does not wait for that thread.
pub(crate) struct Worker<J, R> {
    name: &'static str,
    queue: Arc<Queue<J, R>>,
    run: Arc<ThreadBody<J, R>>,
    thread: Option<JoinHandle<()>>,
}

type ThreadBody<J, R> = dyn Fn(&Queue<J, R>) + Send + Sync;

/// The thread's side of a [`Worker`].
pub(crate) struct Queue<J, R> {
    state: Mutex<State<J, R>>,
    has_changed: Condvar,
}

struct State<J, R> {
    waiting: VecDeque<J>,
    running: Option<J>,
    finished: Vec<(J, Option<R>)>,
    is_closed: bool,
}

impl<J: Clone, R> Queue<J, R> {
    /// The most urgent job, if one comes within `patience`. Call [`Self::finish`] before asking for another.
    pub(crate) fn next(&self, patience: Duration) -> Option<J> {
        let is_idle = |state: &mut State<J, R>| state.waiting.is_empty() && !state.is_closed;
        let waited = self.has_changed.wait_timeout_while(self.lock(), patience, is_idle);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.running = state.waiting.pop_front();
        state.running.clone()
    }
}

impl<J, R> Queue<J, R> {
    /// Ends the running job, if there is one. With no `result`, it has failed.
    pub(crate) fn finish(&self, result: Option<R>) {
        let mut state = self.lock();
        if let Some(job) = state.running.take() {
            state.finished.push((job, result));
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<J, R>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<J: Clone + PartialEq + Send + 'static, R: Send + 'static> Worker<J, R> {
    pub(crate) fn new(name: &'static str, work: fn(&J) -> R) -> Self {
        Self::with_thread_body(name, move |queue| {
            while let Some(job) = queue.next(Duration::ZERO) {
                queue.finish(Some(work(&job)));
            }
        })
    }

    /// For work that keeps something from one job to the next. `run` takes jobs until there are none.
    pub(crate) fn with_thread_body(name: &'static str, run: impl Fn(&Queue<J, R>) + Send + Sync + 'static) -> Self {
        let state = State { waiting: VecDeque::new(), running: None, finished: Vec::new(), is_closed: false };
        let queue = Arc::new(Queue { state: Mutex::new(state), has_changed: Condvar::new() });
        Self { name, queue, run: Arc::new(run), thread: None }
    }

    /// The jobs that have ended since the last call. One that failed or crashed has no result.
    pub(crate) fn take_finished(&mut self) -> Vec<(J, Option<R>)> {
        if self.thread.take_if(|thread| thread.is_finished()).is_some() {
            self.queue.finish(None);
        }
        std::mem::take(&mut self.queue.lock().finished)
    }

    /// Replaces the jobs that are waiting, the most urgent first. Call it every frame, after [`Self::take_finished`].
    pub(crate) fn set_jobs(&mut self, mut jobs: Vec<J>) {
        let mut state = self.queue.lock();
        jobs.retain(|job| state.running.as_ref() != Some(job) && state.finished.iter().all(|(other, _)| other != job));
        state.waiting = jobs.into();
        if state.waiting.is_empty() {
            return;
        }
        self.queue.has_changed.notify_one();
        if self.thread.is_none() {
            let (queue, run) = (self.queue.clone(), self.run.clone());
            // If the system has no thread to spare, the next frame asks again.
            self.thread = thread::Builder::new().name(self.name.into()).spawn(move || run(&queue)).ok();
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        let state = self.queue.lock();
        state.running.is_some() || !state.waiting.is_empty() || !state.finished.is_empty()
    }
}

impl<J, R> Worker<J, R> {
    /// Drops the jobs that are waiting, and waits for the one that is running.
    pub(crate) fn join(&mut self) {
        self.close();
        // There is nobody left to tell of a crash.
        let _ = self.thread.take().map(JoinHandle::join);
    }

    fn close(&self) {
        let mut state = self.queue.lock();
        state.waiting.clear();
        state.is_closed = true;
        self.queue.has_changed.notify_one();
    }
}

impl<J, R> Drop for Worker<J, R> {
    fn drop(&mut self) {
        self.close();
    }
}

//! The thread that runs one side of an invite.

use std::thread::JoinHandle;

use tracing::Dispatch;

use crate::InviteError;

/// Unoptimised, iroh's futures are large, and are copied on the stack.
const STACK_BYTES: usize = 8 << 20;

/// Runs `task` on a new thread. Tasks that it spawns end when it does.
pub(crate) fn spawn(task: impl Future<Output = ()> + Send + 'static) -> Result<JoinHandle<()>, InviteError> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(InviteError::system)?;
    let task = Box::pin(task);
    let run = move || {
        // iroh logs every retry. What a player or an operator needs to know comes back as an error or a state.
        let _silence = tracing::dispatcher::set_default(&Dispatch::none());
        runtime.block_on(task);
        // Dropping the runtime would wait for a DNS lookup that has stalled.
        runtime.shutdown_background();
    };
    std::thread::Builder::new()
        .name("invite".to_owned())
        .stack_size(STACK_BYTES)
        .spawn(run)
        .map_err(InviteError::system)
}

/// Runs a slow hash on another thread, so that this one's packets keep moving.
pub(crate) async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, InviteError> {
    tokio::task::spawn_blocking(work).await.map_err(InviteError::system)
}

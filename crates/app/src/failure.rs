//! Every way that a command can fail, each as one line.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    File(#[from] systemflare_datafile::Error),
    #[error(transparent)]
    Play(#[from] systemflare_client::PlayError),
    #[error(transparent)]
    Render(#[from] systemflare_scene::RenderError),
    #[error(transparent)]
    Host(#[from] systemflare_server::HostError),
    #[error(transparent)]
    Dial(#[from] systemflare_transport::DialError),
    #[error(transparent)]
    Connection(#[from] systemflare_net::Ending),
    #[error("{0}")]
    Usage(String),
    #[error("{}: cannot write the file: {cause}", path.display())]
    Save { path: PathBuf, cause: Box<dyn std::error::Error> },
    #[error("cannot write to standard output: {0}")]
    Output(#[from] std::io::Error),
}

//! Voices: the sounds that are playing, each a few synthesised layers behind a panner, in pools of bounded size.

mod layer;
mod loops;
mod one_shots;
mod panner;

pub(crate) use loops::LoopPool;
pub(crate) use one_shots::OneShotPool;

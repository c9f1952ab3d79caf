//! The rules of movement.

mod carry;
mod dash;
mod hook;
mod integration;
mod jump;
mod props;
mod run;
mod scaling;
mod slide;

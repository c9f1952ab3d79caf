//! Scenario tests of the movement rules.

mod boost;
mod carry;
mod dash;
mod flow;
mod frames;
mod hook;
mod integration;
mod jump;
mod lines;
mod perishing;
mod props;
mod run;
mod scaling;
mod slide;
mod traps;
mod turbo;

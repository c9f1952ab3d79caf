//! The recipe of each short sound. An impact is a click, a body and a tail.

use crate::voice::Layer;
use crate::voice::Timbre::{self, Air, Body, Metal};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sound {
    Footstep,
    Jump,
    Land,
    Bump,
    Dash,
    Refused,
    Slide,
    Hook,
    HookMiss,
    Unhook,
    Kick,
    Death,
    Respawn,
}

const fn layer(timbre: Timbre, pitch: [f32; 2], time: [f32; 2], gain: f32) -> Layer {
    Layer { timbre, pitch, time, gain }
}

impl Sound {
    /// `force` runs from 0 to 1 at Terminal. More is louder, lower and longer.
    pub(crate) fn layers(self, force: f32) -> Vec<Layer> {
        let click = |hertz, gain| layer(Air(1.2), [hertz, hertz * 0.6], [0.001, 0.035], gain);
        let impact = |hertz: f32, gain: f32| {
            let (weight, length) = (gain * (0.35 + force), 0.14 + 0.5 * force);
            vec![
                click(2400.0, weight * 0.35),
                layer(Body, [hertz, hertz * (0.5 - 0.15 * force)], [0.003, length], weight),
                layer(Air(0.7), [hertz * 6.0, hertz * 1.5], [0.006, length * 1.5], weight * 0.35),
            ]
        };
        match self {
            Self::Footstep => vec![click(1900.0, 0.05), layer(Body, [150.0, 80.0], [0.003, 0.08], 0.09)],
            Self::Jump => vec![
                layer(Body, [110.0, 190.0], [0.004, 0.12], 0.14),
                layer(Air(1.4), [500.0, 1700.0], [0.02, 0.22], 0.16),
            ],
            Self::Land => impact(125.0, 0.45),
            Self::Bump => impact(165.0, 0.4),
            Self::Dash => vec![
                click(3600.0, 0.14),
                layer(Body, [170.0, 55.0], [0.004, 0.24], 0.3),
                layer(Air(1.1), [3200.0, 520.0], [0.02, 0.45], 0.45),
            ],
            Self::Refused => vec![click(1300.0, 0.12), layer(Metal, [190.0, 140.0], [0.003, 0.13], 0.18)],
            Self::Slide => vec![click(2800.0, 0.08), layer(Air(1.6), [2600.0, 900.0], [0.015, 0.3], 0.1 + 0.2 * force)],
            Self::Hook => vec![
                layer(Air(4.0), [1400.0, 5200.0], [0.003, 0.1], 0.25),
                layer(Metal, [1180.0, 1090.0], [0.03, 0.36], 0.17),
                layer(Body, [230.0, 98.0], [0.02, 0.28], 0.24),
            ],
            Self::HookMiss => vec![click(3000.0, 0.1), layer(Air(4.0), [4200.0, 800.0], [0.004, 0.28], 0.24)],
            Self::Unhook => {
                vec![click(4200.0, 0.1), layer(Air(3.0), [900.0, 3000.0 + 2000.0 * force], [0.01, 0.18], 0.15)]
            }
            Self::Kick => [impact(260.0, 0.3), vec![layer(Metal, [520.0, 490.0], [0.002, 0.2], 0.08)]].concat(),
            Self::Death => {
                vec![layer(Body, [150.0, 32.0], [0.01, 0.9], 0.45), layer(Air(2.0), [2400.0, 160.0], [0.02, 0.9], 0.3)]
            }
            Self::Respawn => vec![
                layer(Air(3.0), [300.0, 3400.0], [0.1, 0.45], 0.25),
                layer(Metal, [392.0, 440.0], [0.05, 0.7], 0.12),
                layer(Metal, [587.0, 660.0], [0.12, 0.8], 0.1),
            ],
        }
    }
}

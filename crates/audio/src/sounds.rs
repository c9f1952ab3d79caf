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
    Pickup,
    Throw,
    Whoosh,
    Charge,
    Rail,
    Reach,
    Catch,
    Screech,
    Heartbeat,
    Blunt,
    Pierce,
    Marker,
    Snap,
    Shatter,
    Recover,
    Count,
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
            Self::Pickup => vec![click(2600.0, 0.15), layer(Metal, [520.0, 780.0], [0.004, 0.16], 0.14)],
            Self::Throw => vec![
                layer(Body, [210.0, 70.0], [0.003, 0.2], 0.3 * force),
                layer(Air(1.8), [1200.0 + 3000.0 * force, 400.0], [0.008, 0.35], 0.2 + 0.35 * force),
            ],
            Self::Whoosh => vec![layer(Air(2.5), [400.0 + 900.0 * force, 260.0], [0.04, 0.19], 0.15 + 0.4 * force)],
            Self::Charge => vec![
                click(3000.0, 0.08),
                layer(Metal, [180.0, 900.0], [0.3, 0.9], 0.3),
                layer(Air(8.0), [500.0, 3600.0], [0.3, 0.9], 0.3),
            ],
            Self::Rail => vec![
                click(5000.0, 0.3),
                layer(Metal, [2200.0, 330.0], [0.002, 0.35], 0.25),
                layer(Body, [240.0, 60.0], [0.002, 0.25], 0.2 + 0.25 * force),
            ],
            Self::Reach => vec![click(2000.0, 0.06), layer(Air(3.0), [1100.0, 2300.0], [0.01, 0.15], 0.16)],
            Self::Catch => [impact(200.0, 0.4), vec![layer(Metal, [880.0, 990.0], [0.002, 0.4], 0.2)]].concat(),
            Self::Screech => vec![
                layer(Metal, [2300.0, 1500.0], [0.01, 0.7], 0.14),
                layer(Air(14.0), [3400.0, 2200.0], [0.01, 0.7], 0.35),
            ],
            Self::Heartbeat => {
                vec![layer(Body, [78.0, 44.0], [0.012, 0.17], 0.7), layer(Body, [56.0, 42.0], [0.2, 0.27], 1.2)]
            }
            Self::Blunt => {
                [impact(140.0, 0.45), vec![layer(Body, [70.0, 34.0], [0.006, 0.9 * force + 0.1], 0.7 * force * force)]]
                    .concat()
            }
            Self::Pierce => [
                vec![click(5200.0, 0.3), layer(Metal, [1500.0, 1100.0], [0.001, 0.2], 0.16)],
                Self::Blunt.layers(force * 0.85),
            ]
            .concat(),
            Self::Marker => vec![
                click(4500.0, 0.12),
                layer(Metal, [1320.0, 1320.0 + 660.0 * force], [0.002, 0.12 + 0.3 * force], 0.2),
            ],
            Self::Snap => vec![click(3800.0, 0.3), layer(Metal, [700.0, 150.0], [0.001, 0.3], 0.22)],
            Self::Shatter => [
                impact(150.0, 0.5),
                vec![
                    layer(Air(0.8), [6500.0, 2400.0], [0.002, 0.8], 0.5),
                    layer(Metal, [2900.0, 2500.0], [0.03, 0.6], 0.1),
                ],
            ]
            .concat(),
            Self::Recover => vec![click(3400.0, 0.12), layer(Air(1.5), [400.0, 5000.0], [0.02, 0.35], 0.3)],
            Self::Count => {
                vec![click(2500.0, 0.1), layer(Metal, [440.0 + 440.0 * force; 2], [0.003, 0.3 + 0.5 * force], 0.25)]
            }
            Self::Respawn => vec![
                layer(Air(3.0), [300.0, 3400.0], [0.1, 0.45], 0.25),
                layer(Metal, [392.0, 440.0], [0.05, 0.7], 0.12),
                layer(Metal, [587.0, 660.0], [0.12, 0.8], 0.1),
            ],
        }
    }
}

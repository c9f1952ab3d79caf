//! The building blocks that the HUD and the menus share, and the overlays that show on top of either.

mod enemy_icon;
mod frame_times;
mod invite_code;
mod key_caps;
pub(crate) mod legend;
mod medal;
mod reward;
mod screen;
mod shapes;
mod star;
mod text;
mod text_input;
mod toasts;

pub(crate) use enemy_icon::draw_enemy_icon;
pub use frame_times::FrameTimes;
pub(crate) use invite_code::draw_invite_code;
pub(crate) use key_caps::{action_label, control_label, key_cap, movement_label, prompt_label};
pub(crate) use medal::{MEDAL_ROW_HEIGHT, draw_medal, draw_medal_times, medal_style};
pub(crate) use screen::screen_layout;
pub(crate) use shapes::{arc, card, chevron, gauge, outlined_line, slanted_rect};
pub(crate) use star::{draw_arriving_star, draw_star};
pub(crate) use text::{backed_text, clipped_text, shadowed_text, truncated_text, wrapped_text};
pub(crate) use text_input::chat_input_rect;
pub use text_input::{CodeEntry, TextField, TextInput, TextInputResult};
pub use toasts::Toasts;

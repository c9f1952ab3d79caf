//! The window's icon, and its app id, by which a Linux desktop finds the game's desktop file.

use std::io::Cursor;

use winit::window::{Icon, Window, WindowAttributes};

/// A window with the game's icon, and on Linux with the name of its desktop file.
pub(crate) fn window_attributes() -> WindowAttributes {
    let attributes = Window::default_attributes().with_window_icon(icon());
    // This is Wayland's app id as well as X11's class.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "systemflare", "systemflare");
    attributes
}

fn icon() -> Option<Icon> {
    let mut file = png::Decoder::new(Cursor::new(include_bytes!("../../../assets/icon/icon.png"))).read_info().ok()?;
    let mut pixels = vec![0; file.output_buffer_size()?];
    let frame = file.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}

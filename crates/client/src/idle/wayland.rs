//! Idle inhibition through Wayland's idle-inhibit protocol, on winit's own connection and surface.

use std::sync::Arc;

use wayland_backend::client::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Dispatch, EventQueue, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::window::Window;

pub(crate) struct WaylandInhibitor {
    inhibitor: Option<ZwpIdleInhibitorV1>,
    manager: ZwpIdleInhibitManagerV1,
    surface: WlSurface,
    queue: EventQueue<NoEvents>,
    /// It owns the display and the surface, so it must be dropped last.
    _window: Arc<Window>,
}

impl WaylandInhibitor {
    /// None if the compositor lacks the protocol.
    #[expect(unsafe_code, reason = "winit gives its Wayland objects only as raw pointers")]
    pub(super) fn new(window: &Arc<Window>) -> Option<Self> {
        let handles = (window.display_handle().ok()?.as_raw(), window.window_handle().ok()?.as_raw());
        let (RawDisplayHandle::Wayland(display), RawWindowHandle::Wayland(surface)) = handles else { return None };
        // SAFETY: both pointers are valid while the window lives, and `Self` keeps it alive.
        let (backend, surface) = unsafe {
            (
                Backend::from_foreign_display(display.display.as_ptr().cast()),
                ObjectId::from_ptr(WlSurface::interface(), surface.surface.as_ptr().cast()).ok()?,
            )
        };
        let connection = Connection::from_backend(backend);
        let (globals, queue) = registry_queue_init(&connection).ok()?;
        Some(Self {
            inhibitor: None,
            manager: globals.bind(&queue.handle(), 1..=1, ()).ok()?,
            surface: WlSurface::from_id(&connection, surface).ok()?,
            queue,
            _window: Arc::clone(window),
        })
    }

    /// winit sends the request, when it next flushes the connection.
    pub(super) fn set_inhibited(&mut self, inhibited: bool) {
        if inhibited {
            self.inhibitor
                .get_or_insert_with(|| self.manager.create_inhibitor(&self.surface, &self.queue.handle(), ()));
        } else if let Some(inhibitor) = self.inhibitor.take() {
            inhibitor.destroy();
        }
    }
}

impl Drop for WaylandInhibitor {
    fn drop(&mut self) {
        self.set_inhibited(false);
    }
}

/// The protocol has no events, and the registry's are of no interest after the start.
struct NoEvents;

impl Dispatch<WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

//! The desktop portal, through which a Linux desktop offers its file dialog and its settings.

use zbus::blocking::{Connection, Proxy};

/// One of the portal's interfaces, such as `Settings`. Only using it shows whether it is there.
pub(super) fn interface(name: &str) -> zbus::Result<Proxy<'static>> {
    let (portal, path) = ("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop");
    Proxy::new(&Connection::session()?, portal, path, format!("org.freedesktop.portal.{name}"))
}

/// This may have to start the portal, which is slow, so the window's thread must not call it.
pub(super) fn has_file_dialog() -> bool {
    interface("FileChooser").and_then(|chooser| chooser.get_property::<u32>("version")).is_ok()
}

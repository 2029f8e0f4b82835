//! Whether a Linux desktop is light or dark, which winit does not report.

use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use egui::{Context, Theme};
use zbus::zvariant::OwnedValue;

use super::portal;

const SETTING: (&str, &str) = ("org.freedesktop.appearance", "color-scheme");
/// The setting's other values are "prefers light" and "no preference", which desktops show as light.
const PREFERS_DARK: u32 = 1;
/// The first frame waits this long for the answer, so that the window does not flash in the wrong theme.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// Makes "As the system" follow the desktop, now and whenever its setting changes.
pub(crate) fn follow_system_theme(ctx: &Context) {
    let (ctx, (answered, answer)) = (ctx.clone(), mpsc::channel());
    let show = move |is_dark: bool| {
        ctx.options_mut(|options| options.fallback_theme = Theme::from_dark_mode(is_dark));
        ctx.request_repaint();
    };
    show(false);
    let _ = std::thread::Builder::new().name("system theme".into()).spawn(move || {
        let report = |is_dark| {
            show(is_dark);
            let _ = answered.send(());
        };
        if follow_portal(report).is_err() {
            report(gtk_is_dark());
        }
    });
    let _ = answer.recv_timeout(LONGEST_WAIT);
}

fn follow_portal(report: impl Fn(bool)) -> zbus::Result<()> {
    let settings = portal::interface("Settings")?;
    let changes = settings.receive_signal_with_args("SettingChanged", &[(0, SETTING.0), (1, SETTING.1)])?;
    let is_dark = |value: OwnedValue| value.downcast_ref() == Ok(PREFERS_DARK);
    report(is_dark(settings.call("Read", &SETTING)?));
    for change in changes {
        let (_, _, value): (String, String, OwnedValue) = change.body().deserialize()?;
        report(is_dark(value));
    }
    Ok(())
}

/// For a desktop without the portal.
fn gtk_is_dark() -> bool {
    let is_dark = |value: &[u8]| String::from_utf8_lossy(value).to_lowercase().contains("dark");
    let setting = |key| Command::new("gsettings").args(["get", "org.gnome.desktop.interface", key]).output();
    match std::env::var_os("GTK_THEME") {
        Some(theme) => is_dark(theme.as_encoded_bytes()),
        None => ["color-scheme", "gtk-theme"]
            .into_iter()
            .any(|key| setting(key).is_ok_and(|value| is_dark(&value.stdout))),
    }
}

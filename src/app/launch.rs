//! Opens the real window, on a desktop.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Vec2, ViewportBuilder};

use super::App;
use super::Launch;
use super::desktop;
use super::store::{self, WriteQueue};
use super::tasks::TaskKind;
use super::window_size;
use crate::life::printable;

/// Shows the window until the user quits.
pub(crate) fn open_window(file: Option<PathBuf>) -> Result<(), String> {
    #[cfg(windows)]
    free_own_console();
    desktop::address_space::share_heaps();
    let storage = dirs::data_local_dir().map(|folder| folder.join("biosphere"));
    let settings =
        storage.as_deref().and_then(|folder| store::read_settings(folder).ok()).unwrap_or_default();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../packaging/biosphere.png"))
        .unwrap_or_default();
    let viewport = ViewportBuilder::default()
        .with_app_id("biosphere")
        .with_icon(icon)
        .with_inner_size(Vec2::from(settings.window_size).clamp(window_size::SMALLEST, window_size::LARGEST))
        .with_min_inner_size(window_size::SMALLEST);
    let options = eframe::NativeOptions { viewport, renderer: eframe::Renderer::Glow, ..Default::default() };
    let launch = Launch { file, storage, native_dialogs: true };
    eframe::run_native("Biosphere", options, Box::new(|creation| Ok(Box::new(on_desktop(creation, launch)))))
        .map_err(|error| match error {
            // Before its last colon, winit's message has only a place in winit's source.
            eframe::Error::WinitEventLoop(cause) => {
                format!(
                    "there is no display ({})",
                    cause.to_string().rsplit(": ").next().unwrap_or_default().trim_end_matches('.')
                )
            }
            other => other.to_string(),
        })
}

/// Makes the app and connects it to the real window, the system's theme and the logout.
fn on_desktop(creation: &eframe::CreationContext<'_>, launch: Launch) -> App {
    let mut app = App::new(&creation.egui_ctx, launch);
    app.state.golly_folder = crate::files::golly_patterns();
    #[cfg(target_os = "linux")]
    desktop::follow_system_theme(&creation.egui_ctx);
    if let Some(window) = creation.winit_window() {
        app.window = Arc::downgrade(window);
        window_size::fit_to_screen(window);
        app.state.accepts_dropped_files = desktop::accepts_dropped_files(window);
        wait_for_first_file(&mut app);
        app.title_bar.prepare(&app.ctx, &app.state, window);
    }
    if let Some(store) = &app.store {
        let queue = store.write_queue();
        desktop::at_logout(move || write_at_logout(&queue));
    }
    app
}

/// Waits a moment for the file that the launch opens, so that the first title is already its name.
fn wait_for_first_file(app: &mut App) {
    let deadline = Instant::now() + Duration::from_millis(500);
    while app.state.tab().tasks.is_busy_with(TaskKind::Opening) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
        app.collect_results();
    }
}

/// The window can no longer show a failure, so that goes to the standard error.
fn write_at_logout(queue: &WriteQueue) {
    if let Some(failure) = queue.write_now().err().filter(|failure| !failure.unsaved_titles.is_empty()) {
        let cause = printable(failure.cause);
        let _ = writeln!(std::io::stderr(), "error: unsaved work could not be kept: {cause}");
    }
}

/// The program is a console program, so that shells wait for its subcommands and `play` can read.
/// Started from the desktop it is given a console of its own, which the window has no use for.
#[cfg(windows)]
#[expect(unsafe_code)]
fn free_own_console() {
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

    let mut processes = [0; 2];
    // SAFETY: the list has the capacity that is stated, and leaving a console has no preconditions.
    unsafe {
        if GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 {
            FreeConsole();
        }
    }
}

//! Console output on Windows, where the game is a GUI program so that no console window opens with it.

use std::io::Write;

use systemflare_datafile::FileError;

/// Attaches to the terminal that the game was started from, if any. Only Windows needs it.
pub(crate) fn attach() {
    #[cfg(windows)]
    windows::attach();
}

/// Reports a fatal error on standard error. On Windows, if there is none, it shows a message box.
pub(crate) fn alert(message: &str) {
    #[cfg(windows)]
    if !windows::has_standard_error() {
        windows::message_box(message);
    }
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Says on standard error what the reader of a `.map` left out.
pub(crate) fn warn(notes: &[FileError]) {
    for note in notes {
        let _ = writeln!(std::io::stderr(), "warning: {note}");
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has neither consoles nor message boxes")]
mod windows {
    use std::io::{stderr, stdin, stdout};
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    pub(super) fn attach() {
        let streams = [
            (STD_INPUT_HANDLE, stdin().as_raw_handle()),
            (STD_OUTPUT_HANDLE, stdout().as_raw_handle()),
            (STD_ERROR_HANDLE, stderr().as_raw_handle()),
        ];
        // SAFETY: it takes no pointer, and fails harmlessly if the parent has no console.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
        // Attaching may take over a stream that was redirected to a file or a pipe.
        for (stream, handle) in streams.into_iter().filter(|(_, handle)| !handle.is_null()) {
            // SAFETY: the process was started with this handle, and nothing has closed it.
            unsafe { SetStdHandle(stream, handle) };
        }
    }

    pub(super) fn has_standard_error() -> bool {
        !stderr().as_raw_handle().is_null()
    }

    pub(super) fn message_box(message: &str) {
        let [text, title] = [message, "SystemFlare"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
        // SAFETY: both strings end in a zero and outlive the call.
        unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
    }
}

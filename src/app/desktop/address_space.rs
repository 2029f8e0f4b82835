//! Keeps within a limit on address space (`ulimit -v`), as shared lab machines set.
//! An allocation that fails there aborts the program, so the memory budget must run out before the
//! addresses do.

use std::sync::LazyLock;

/// The limit in bytes, if there is one.
static LIMIT: LazyLock<Option<usize>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current?.try_into().ok();
    #[cfg(not(target_os = "linux"))]
    None
});

/// The largest memory budget that leaves addresses for the graphics driver and the threads.
pub(crate) fn largest_budget() -> usize {
    LIMIT.map_or(usize::MAX, |limit| limit / 2)
}

/// glibc takes 64 MiB of addresses for each thread that allocates, which on many cores comes to gigabytes.
/// Under a limit, this makes the threads that start later share two heaps.
pub(crate) fn share_heaps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    if LIMIT.is_some() {
        // SAFETY: this takes no pointers, and only sets a parameter of the allocator.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 2) };
    }
}

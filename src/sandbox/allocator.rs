//! The judge's own memory. It is here because it needs `unsafe`.

/// Has large blocks go back to the system when they are freed. By default glibc comes to keep them, for each thread
/// apart, so what one step of a large case took would add to what the next takes.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only changes a setting of the allocator, and takes the allocator's lock to do so.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}

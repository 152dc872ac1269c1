use super::created;
use anyhow::{Result, ensure};
use glow::HasContext;
use std::ops::Range;
use tinct::{Slot, SlotKind};

/// A uniform block is a whole number of these, and its binding may be no shorter.
const ROW: usize = 16;

pub(super) struct Buffer<'gl> {
    gl: &'gl glow::Context,
    pub handle: glow::Buffer,
    pub size: usize,
}

impl<'gl> Buffer<'gl> {
    pub(super) fn new(gl: &'gl glow::Context, contents: &[u8]) -> Result<Self> {
        let padded = [contents, &[0; ROW]].concat();
        unsafe {
            let handle = created(gl.create_buffer())?;
            gl.bind_buffer(glow::COPY_WRITE_BUFFER, Some(handle));
            gl.buffer_data_u8_slice(glow::COPY_WRITE_BUFFER, &padded, glow::DYNAMIC_READ);
            Ok(Buffer { gl, handle, size: contents.len() })
        }
    }

    pub(super) fn bind(&self, slot: Slot, view: Range<usize>) {
        let (target, size) = match slot.kind {
            SlotKind::UniformBuffer => (glow::UNIFORM_BUFFER, view.len().next_multiple_of(ROW)),
            _ => (glow::SHADER_STORAGE_BUFFER, view.len()),
        };
        let (handle, start) = (Some(self.handle), view.start as i32);
        unsafe { self.gl.bind_buffer_range(target, slot.index, handle, start, size as i32) };
    }

    pub(super) fn contents(&self) -> Result<Vec<u8>> {
        let (gl, target) = (self.gl, glow::COPY_READ_BUFFER);
        unsafe {
            gl.bind_buffer(target, Some(self.handle));
            let start = gl.map_buffer_range(target, 0, self.size as i32, glow::MAP_READ_BIT);
            ensure!(!start.is_null(), "a buffer cannot be mapped");
            let contents = std::slice::from_raw_parts(start, self.size).to_vec();
            gl.unmap_buffer(target);
            Ok(contents)
        }
    }
}

impl Drop for Buffer<'_> {
    fn drop(&mut self) {
        unsafe { self.gl.delete_buffer(self.handle) };
    }
}

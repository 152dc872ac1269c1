//! Buffers, all of them mapped for the host.

use super::device::Gpu;
use crate::gpu::values::JUNK;
use anyhow::{Result, ensure};
use ash::vk::{self, BufferUsageFlags as Usage, MemoryPropertyFlags as Memory};

/// Bytes after the end of each buffer, which no shader may change.
const GUARD: usize = 1024;

pub(super) struct Buffer {
    pub handle: vk::Buffer,
    size: usize,
    mapped: *const u8,
}

impl Buffer {
    pub(super) fn new(gpu: &Gpu, contents: &[u8]) -> Result<Buffer> {
        let guarded = [contents, &[JUNK; GUARD]].concat();
        let usage = Usage::STORAGE_BUFFER | Usage::UNIFORM_BUFFER | Usage::VERTEX_BUFFER;
        let usage = usage | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let info = vk::BufferCreateInfo::default().size(guarded.len() as u64).usage(usage);
        unsafe {
            let handle = gpu.device.create_buffer(&info, None)?;
            let needs = gpu.device.get_buffer_memory_requirements(handle);
            // In the host's own memory, a GPU would be timed by its bus.
            let mappable = Memory::HOST_VISIBLE | Memory::HOST_COHERENT;
            let on_device = gpu.allocate(needs, mappable | Memory::DEVICE_LOCAL);
            let memory = on_device.or_else(|_| gpu.allocate(needs, mappable))?;
            gpu.device.bind_buffer_memory(handle, memory, 0)?;
            let flags = vk::MemoryMapFlags::empty();
            let mapped = gpu.device.map_memory(memory, 0, vk::WHOLE_SIZE, flags)?.cast::<u8>();
            mapped.copy_from_nonoverlapping(guarded.as_ptr(), guarded.len());
            Ok(Buffer { handle, size: contents.len(), mapped })
        }
    }

    pub(super) fn descriptor(&self) -> vk::DescriptorBufferInfo {
        vk::DescriptorBufferInfo::default().buffer(self.handle).range(self.size as u64)
    }

    pub(super) fn contents(&self) -> Result<Vec<u8>> {
        let guarded = unsafe { std::slice::from_raw_parts(self.mapped, self.size + GUARD) };
        let (contents, guard) = guarded.split_at(self.size);
        ensure!(guard == [JUNK; GUARD], "the shader wrote past the end of a buffer");
        Ok(contents.to_vec())
    }
}

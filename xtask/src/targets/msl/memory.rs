//! Plays the host: lays out the buffers of many dispatches in one block, and binds them.

use super::clang::Dispatch;
use crate::targets::Shader;
use std::ops::Range;
use tinct::{Binding, Part};

/// What WebGPU aligns a binding to.
const ALIGNMENT: usize = 256;

#[derive(Default)]
pub(super) struct Memory {
    pub bytes: Vec<u8>,
}

impl Memory {
    pub(super) fn add(&mut self, contents: &[u8]) -> Range<usize> {
        // The gap keeps a stray access of one dispatch from failing another.
        let start = self.bytes.len().next_multiple_of(ALIGNMENT) + ALIGNMENT;
        self.bytes.resize(start, 0xcd);
        self.bytes.extend(contents);
        start..self.bytes.len()
    }

    /// The buffers are in the order that the harness takes them: the interface's resources, and
    /// then the immediate data.
    pub(super) fn bind<'s>(
        &mut self,
        shader: &'s Shader,
        grid: [u32; 3],
        views: &[(Binding, Range<usize>)],
        immediate: &[u8],
    ) -> Dispatch<'s> {
        let interface = &shader.interface;
        let find =
            |binding| views.iter().find(|(bound, _)| Some(*bound) == binding).map(|(_, view)| view);
        let view = |binding| find(binding).expect("the test has every buffer that its shader uses");
        let mut buffers = Vec::from_iter(interface.resources.iter().map(|resource| {
            let binding = Some(resource.binding);
            if resource.part != Part::HostData || find(binding).is_some() {
                return view(binding).start;
            }
            // Buffer sizes are all that the default options ask of a host.
            let mut sizes = Vec::new();
            for value in interface.host_values.iter().filter(|value| value.buffer == binding) {
                let (at, size) = (value.offset as usize, view(value.resource).len() as u32);
                sizes.resize(sizes.len().max(at + 4), 0);
                sizes[at..at + 4].copy_from_slice(&size.to_le_bytes());
            }
            self.add(&sizes).start
        }));
        buffers.push(self.add(immediate).start);
        let size = interface.workgroup_size.expect("a compute shader");
        Dispatch { text: &shader.text, grid, size, buffers }
    }
}

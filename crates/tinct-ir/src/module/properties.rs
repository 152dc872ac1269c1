bitflags::bitflags! {
    /// What transforms have made true of a module. Emitters and other transforms require these,
    /// and never that some transform ran: one with nothing to do is skipped.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Properties: u32 {
        /// The contents are one entry point, and what it reaches.
        const SINGLE_ENTRY_POINT = 1 << 0;
        /// No operand, type or attribute waits for an override.
        const NO_OVERRIDES = 1 << 1;
        /// Nothing is a `texture_external`.
        const NO_EXTERNAL_TEXTURES = 1 << 2;
        /// The instructions that can be shown to need no guard are marked as proven.
        const PROVEN = 1 << 31;
        /// `vertex_index` and `instance_index` have the draw's first vertex and instance added.
        const FIRST_INDEX_ADDED = 1 << 28;
        /// `frag_depth` is clamped to the viewport's range.
        const CLAMPED_DEPTH = 1 << 29;
        /// The length of each variable's runtime-sized array comes from the host.
        const HOST_ARRAY_LENGTHS = 1 << 30;
        /// Every loop ends.
        const BOUNDED_LOOPS = 1 << 3;
        /// Each entry point sets its workgroup memory to zero.
        const ZEROED_WORKGROUP_MEMORY = 1 << 4;
        /// Every index and texel address is in bounds.
        const IN_BOUNDS = 1 << 5;
        /// The operations that the target lacks, or leaves undefined for some operands, are
        /// spelled out or guarded. [`Polyfills`](crate::Polyfills) says which.
        const POLYFILLED = 1 << 6;
        /// `Discard` may end the invocation, as nothing that matters comes after it.
        const TERMINAL_DISCARD = 1 << 7;
        /// No array or struct is loaded from or stored to a uniform, storage or immediate
        /// variable whole, and no such store covers padding.
        const SPLIT_BUFFER_ACCESS = 1 << 8;
        /// The entry point has no parameters and no result, but uses variables in the input and
        /// output address spaces. `global_invocation_index` and `workgroup_index` are computed.
        const IO_VARIABLES = 1 << 9;
        /// The only pointers passed to functions are to whole variables in function memory, and
        /// no texture or sampler is passed, or given another name.
        const DIRECT_ACCESS = 1 << 10;
        /// Nothing is a `buffer`, and every uniform variable meets std140's alignment rules.
        const PORTABLE_BUFFERS = 1 << 11;
        /// Uniform and immediate variables have types that Direct3D lays out as WGSL does. Storage
        /// variables are `buffer`s, and each access to one is through a view of words, halves or
        /// an atomic, made for it.
        const BYTE_ADDRESSED = 1 << 18;
        /// The inputs and outputs are ones that Direct3D has, with Direct3D's meaning.
        const DIRECT3D_IO = 1 << 19;
        /// Every `switch` has a constant to compare with.
        const SWITCHES_HAVE_CASES = 1 << 20;
        /// No `switch` lies between a `continue` and its loop.
        const NO_CONTINUE_IN_SWITCH = 1 << 21;
        /// No store has a run-time index into a vector, nor outside workgroup memory, into a matrix
        /// or an array in a struct.
        const ADDRESSABLE_STORES = 1 << 22;
        /// The only values that are indexed at run time are vectors.
        const NO_VALUE_INDEXING = 1 << 12;
    }
}

use super::words;

words! {
    /// What may follow `@`.
    AttributeName {
        Align = "align",
        Binding = "binding",
        BlendSrc = "blend_src",
        Builtin = "builtin",
        Compute = "compute",
        Diagnostic = "diagnostic",
        Fragment = "fragment",
        Group = "group",
        Id = "id",
        Interpolate = "interpolate",
        Invariant = "invariant",
        Location = "location",
        MustUse = "must_use",
        Size = "size",
        SubgroupSize = "subgroup_size",
        Vertex = "vertex",
        WorkgroupSize = "workgroup_size",
    }
}

words! {
    /// The first argument of `diagnostic`.
    FilterSeverity {
        Error = "error",
        Warning = "warning",
        Info = "info",
        Off = "off",
    }
}

use crate::vocabulary::words;

words! {
    /// The kind of a diagnostic. Tools match on these names, so a released one never changes.
    ///
    /// ```
    /// let errors = tinct::Program::from_wgsl("const a = b;").unwrap_err();
    /// assert_eq!(errors[0].code, tinct::Code::UnknownName);
    /// ```
    Code {
        // Text and syntax
        LimitExceeded = "limit-exceeded",
        NotPortable = "not-portable",
        InvalidCharacter = "invalid-character",
        UnterminatedComment = "unterminated-comment",
        InvalidLiteral = "invalid-literal",
        UnexpectedToken = "unexpected-token",
        ReservedWord = "reserved-word",
        UnknownWord = "unknown-word",
        MixedOperators = "mixed-operators",
        MisplacedDirective = "misplaced-directive",
        OutdatedSyntax = "outdated-syntax",
        ForeignSyntax = "foreign-syntax",

        // Names, types and statements
        UnknownName = "unknown-name",
        Redeclaration = "redeclaration",
        CyclicDeclaration = "cyclic-declaration",
        WrongKindOfName = "wrong-kind-of-name",
        TypeMismatch = "type-mismatch",
        NoMatchingOverload = "no-matching-overload",
        ArgumentCount = "argument-count",
        InvalidConstructor = "invalid-constructor",
        InvalidCall = "invalid-call",
        UnusedResult = "unused-result",
        UnknownMember = "unknown-member",
        InvalidIndex = "invalid-index",
        InvalidMemoryAccess = "invalid-memory-access",
        NotAssignable = "not-assignable",
        NotConstant = "not-constant",
        InvalidType = "invalid-type",
        InvalidAddressSpace = "invalid-address-space",
        InvalidLayout = "invalid-layout",
        InvalidDeclaration = "invalid-declaration",
        InvalidAttribute = "invalid-attribute",
        InvalidInterface = "invalid-interface",
        InvalidControlFlow = "invalid-control-flow",
        MissingReturn = "missing-return",
        InvalidSwitch = "invalid-switch",
        UnreachableCode = "unreachable-code",
        AssertionFailed = "assertion-failed",
        ExtensionNotEnabled = "extension-not-enabled",
        FeatureNotAllowed = "feature-not-allowed",
        ConflictingFilters = "conflicting-filters",
        UnknownDiagnosticRule = "unknown-diagnostic-rule",

        // Evaluation of const and override expressions
        DivisionByZero = "division-by-zero",
        Overflow = "overflow",
        ValueOutOfRange = "value-out-of-range",
        OutsideDomain = "outside-domain",
        NotFinite = "not-finite",
        ShiftTooLarge = "shift-too-large",
        IndexOutOfBounds = "index-out-of-bounds",
        ArgumentOutOfRange = "argument-out-of-range",
        InvalidBufferView = "invalid-buffer-view",

        // Analyses of whole functions and entry points
        DerivativeUniformity = "derivative-uniformity",
        SubgroupUniformity = "subgroup-uniformity",
        BarrierUniformity = "barrier-uniformity",
        AliasedPointer = "aliased-pointer",
        BufferTooSmall = "buffer-too-small",
        WrongStage = "wrong-stage",
        DuplicateBinding = "duplicate-binding",
        MultipleImmediates = "multiple-immediates",

        // SPIR-V input
        InvalidSpirv = "invalid-spirv",

        // Pipeline settings and targets
        UnknownEntryPoint = "unknown-entry-point",
        UnknownOverride = "unknown-override",
        MissingOverride = "missing-override",
        InvalidOverrideValue = "invalid-override-value",
        InvalidPipelineSize = "invalid-pipeline-size",
        BindingClash = "binding-clash",
        InvalidTransformSettings = "invalid-transform-settings",
        TransformOrder = "transform-order",
        Unsupported = "unsupported",

        // Running on the CPU
        InvalidData = "invalid-data",
        DataRace = "data-race",
        StepLimit = "step-limit",
    }
}

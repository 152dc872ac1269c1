use crate::{Diagnostics, Features, Stage};
use smallvec::SmallVec;
use std::fmt;
use std::sync::Arc;
use tinct_ir::{Diagnostic, FunctionId, Module, Severity};

/// A shader module that has been checked. It never changes, and can be shared between threads.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// let compile = |target| program.compile(target, Some("f"), &Default::default());
/// std::thread::scope(|threads| {
///     for &target in tinct::Target::ALL {
///         threads.spawn(move || assert!(compile(target).is_ok()));
///     }
/// });
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone)]
pub struct Program {
    pub(crate) module: Module,
    warnings: Diagnostics,
    /// In order of name, to be searched.
    entry_points: SmallVec<[FunctionId; 4]>,
    /// It takes a look at every vertex entry point, so it is worked out once for all the compiles.
    #[cfg(feature = "glsl")]
    pub(crate) first_fragment_slots: std::sync::OnceLock<crate::glsl::FirstSlots>,
}

impl Program {
    /// Checks a shader, with every extension and language feature allowed.
    ///
    /// ```
    /// let errors = tinct::Program::from_wgsl("fn f() { let x: i32 = 1.5; }").unwrap_err();
    /// assert_eq!(errors[0].code, tinct::Code::TypeMismatch);
    /// ```
    pub fn from_wgsl(source: &str) -> Result<Program, Diagnostics> {
        Program::from_wgsl_with(source, Features::ALL)
    }

    /// Checks a shader that may use only `features`, as a browser does for its device.
    ///
    /// ```
    /// use tinct::{Extension, Features, Program};
    ///
    /// let no_f16 = Features::ALL.with_extension(Extension::F16, false);
    /// assert!(Program::from_wgsl_with("enable f16;", no_f16).is_err());
    /// ```
    pub fn from_wgsl_with(source: &str, features: Features) -> Result<Program, Diagnostics> {
        let checked = tinct_check::check(source, &features);
        match checked.module {
            Some(module) => Ok(Program::new(module, checked.diagnostics)),
            None => Err(Diagnostics::new(source.into(), checked.diagnostics)),
        }
    }

    pub(crate) fn new(module: Module, warnings: Vec<Diagnostic>) -> Program {
        let mut entry_points = SmallVec::new();
        module.entry_points().for_each(|(id, ..)| entry_points.push(id));
        entry_points.sort_by_key(|&id| EntryPoint { module: &module, id }.name());
        let warnings = Diagnostics::new(Arc::clone(module.names.source()), warnings);
        Program {
            module,
            warnings,
            entry_points,
            #[cfg(feature = "glsl")]
            first_fragment_slots: Default::default(),
        }
    }

    /// The warnings and notes that checking gave.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("diagnostic(off, nonsense);")?;
    /// assert_eq!(program.warnings().len(), 1);
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// The entry points, in the order of the source.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl(
    ///     "@fragment fn b() {} fn helper() {} @fragment fn a() {}",
    /// )?;
    /// assert!(program.entry_points().map(|entry| entry.name()).eq(["b", "a"]));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn entry_points(&self) -> impl ExactSizeIterator<Item = EntryPoint<'_>> {
        let mut ids = SmallVec::<[_; 4]>::from_slice(&self.entry_points);
        ids.sort_by_key(|&id| self.module.functions[id].header.span);
        ids.into_iter().map(|id| EntryPoint { module: &self.module, id })
    }

    /// The `override` declarations, each after those that its default depends on.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("override area = side * side; override side = 8;")?;
    /// assert!(program.overrides().map(|it| it.name()).eq(["side", "area"]));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn overrides(&self) -> impl ExactSizeIterator<Item = Override<'_>> {
        let module = &self.module;
        module.overrides.declarations().iter().map(|declaration| Override { module, declaration })
    }

    /// The program in the compiler's own representation, for a person to read. The form may change
    /// in any release.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("fn twice(x: u32) -> u32 { return x + x; }")?;
    /// assert!(program.to_ir().contains("twice"));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn to_ir(&self) -> String {
        tinct_ir::text(&self.module)
    }

    pub(crate) fn find_entry_point(&self, name: &str) -> Result<FunctionId, Diagnostic> {
        let name_of = |&id: &FunctionId| EntryPoint { module: &self.module, id }.name();
        let found = self.entry_points.binary_search_by_key(&name, name_of);
        found.map(|index| self.entry_points[index]).or_else(|_| self.module.find_entry_point(name))
    }

    /// Ties an error of a compile to the source that it speaks of.
    pub(crate) fn reject(&self, error: Diagnostic) -> Diagnostics {
        Diagnostics::new(Arc::clone(self.module.names.source()), vec![error])
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry_points: Vec<_> = self.entry_points().map(|entry| entry.name()).collect();
        f.debug_struct("Program").field("entry_points", &entry_points).finish_non_exhaustive()
    }
}

/// Checks only that `source` follows WGSL's grammar, and gives the warnings if it does.
///
/// ```
/// assert!(tinct::check_syntax("const a = undeclared;").is_ok());
/// assert!(tinct::check_syntax("const a = ;").is_err());
/// ```
pub fn check_syntax(source: &str) -> Result<Diagnostics, Diagnostics> {
    let mut found = Vec::new();
    tinct_syntax::parse(source, &mut found);
    let failed = found.iter().any(|diagnostic| diagnostic.severity == Severity::Error);
    let diagnostics = Diagnostics::new(source.into(), found);
    if failed { Err(diagnostics) } else { Ok(diagnostics) }
}

/// A function of a [`Program`] that a pipeline can start from.
///
/// ```
/// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
/// for entry in program.entry_points() {
///     assert_eq!(program.to_msl(entry.name(), &Default::default())?.interface.stage, entry.stage());
/// }
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy)]
pub struct EntryPoint<'a> {
    module: &'a Module,
    id: FunctionId,
}

impl<'a> EntryPoint<'a> {
    /// The function's name.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
    /// assert_eq!(program.entry_points().next().unwrap().name(), "f");
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn name(&self) -> &'a str {
        &self.module.names[self.module.functions[self.id].header.name]
    }

    /// The stage that it runs in.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@fragment fn f() {}")?;
    /// assert!(program.entry_points().all(|entry| entry.stage() == tinct::Stage::Fragment));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn stage(&self) -> Stage {
        self.module.functions[self.id].header.entry.expect("an entry point").stage
    }
}

/// An `override` declaration of a [`Program`].
///
/// ```
/// let program = tinct::Program::from_wgsl("override width = 8; override height: u32;")?;
/// let needed = program.overrides().filter(|it| !it.has_default());
/// assert!(needed.map(|it| it.name()).eq(["height"]));
/// # Ok::<(), tinct::Diagnostics>(())
/// ```
#[derive(Clone, Copy)]
pub struct Override<'a> {
    module: &'a Module,
    declaration: &'a tinct_ir::Override,
}

impl<'a> Override<'a> {
    /// The declared name.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("override size = 8;")?;
    /// assert_eq!(program.overrides().next().unwrap().name(), "size");
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn name(&self) -> &'a str {
        &self.module.names[self.declaration.name]
    }

    /// Its `@id`, if it has one.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("@id(7) override size = 8;")?;
    /// assert_eq!(program.overrides().next().unwrap().id(), Some(7));
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn id(&self) -> Option<u16> {
        self.declaration.id
    }

    /// Whether it has an initialiser. If not, an entry point that uses it needs a value for it.
    ///
    /// ```
    /// let program = tinct::Program::from_wgsl("override size: u32;")?;
    /// assert!(!program.overrides().next().unwrap().has_default());
    /// # Ok::<(), tinct::Diagnostics>(())
    /// ```
    pub fn has_default(&self) -> bool {
        self.declaration.initializer.is_some()
    }
}

//! Which built-in functions need uniformity, and which built-in functions and values lack it.

use super::graph::{Input, Place};
use super::summary::{Demand, Subject};
use tinct_ir::{
    Access, Builtin, BuiltinValue, Family, Io, Module, OpSet, Opcode, Severity, Stage,
    TextureClass, Type,
};

const WORKGROUP_WIDE: OpSet = OpSet::DERIVATIVES.union(OpSet::family(Family::Barrier));
const SUBGROUP_WIDE: OpSet = OpSet::family(Family::Subgroup);
const NEVER_UNIFORM: OpSet = OpSet::DERIVATIVES.union(OpSet::family(Family::Atomic));

/// At subgroup scope, these count as uniform if their arguments are.
const SUBGROUP_UNIFORM: OpSet = OpSet::builtins(&[
    Builtin::SubgroupAdd,
    Builtin::SubgroupAll,
    Builtin::SubgroupAnd,
    Builtin::SubgroupAny,
    Builtin::SubgroupBallot,
    Builtin::SubgroupBroadcast,
    Builtin::SubgroupBroadcastFirst,
    Builtin::SubgroupMax,
    Builtin::SubgroupMin,
    Builtin::SubgroupMul,
    Builtin::SubgroupOr,
    Builtin::SubgroupXor,
]);

/// The invocations that must agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// A workgroup, or a draw.
    Workgroup,
    Subgroup,
    /// Without `subgroup_uniformity`, subgroup operations too are held to the workgroup or draw.
    Single,
}

impl Scope {
    /// The functions that need uniformity at this scope.
    pub(super) fn collectives(self) -> OpSet {
        match self {
            Scope::Workgroup => WORKGROUP_WIDE,
            Scope::Subgroup => SUBGROUP_WIDE,
            Scope::Single => WORKGROUP_WIDE | SUBGROUP_WIDE,
        }
    }

    /// What a call to a built-in function demands: control flow first, then perhaps an argument.
    #[inline]
    pub(super) fn demands(
        self,
        at: Place,
        builtin: Builtin,
        filtered: Option<Severity>,
    ) -> impl Iterator<Item = Demand> {
        const FIRST: Subject = Subject::Input(Input::value(0));
        const SECOND: Subject = Subject::Input(Input::value(1));
        let severity = match builtin.family() {
            Family::Barrier => Some(Severity::Error),
            _ => filtered,
        };
        let subjects: &[Subject] = match builtin {
            _ if severity.is_none() || !self.collectives().contains(Opcode::builtin(builtin)) => {
                &[]
            }
            Builtin::WorkgroupUniformLoad => &[Subject::Control, FIRST],
            Builtin::SubgroupShuffleDown
            | Builtin::SubgroupShuffleUp
            | Builtin::SubgroupShuffleXor => &[Subject::Control, SECOND],
            _ => &[Subject::Control],
        };
        subjects.iter().filter_map(move |&subject| Some(Demand::new(at, subject, severity?, None)))
    }

    /// Whether a built-in function's result may differ though its arguments do not.
    pub(super) fn result_varies(self, builtin: Builtin) -> bool {
        let opcode = Opcode::builtin(builtin);
        match builtin.family() {
            Family::Subgroup => self != Scope::Subgroup || !SUBGROUP_UNIFORM.contains(opcode),
            _ => NEVER_UNIFORM.contains(opcode),
        }
    }

    /// Whether a parameter of an entry point may differ. A struct does if any member may.
    pub(super) fn input_varies(self, module: &Module, stage: Stage, ty: Type, io: Io) -> bool {
        use BuiltinValue::*;
        let varies = |io: Io| match io.builtin() {
            Some(WorkgroupId | NumWorkgroups | NumSubgroups) => false,
            Some(SubgroupSize) => stage != Stage::Compute,
            Some(SubgroupId) => self != Scope::Subgroup,
            _ => true,
        };
        match module.types.structure(ty) {
            Some(structure) => structure.members.iter().any(|member| varies(member.io)),
            None => varies(io),
        }
    }
}

/// Whether other invocations can change what `textureLoad` reads from a texture of this type.
pub(super) fn texels_vary(module: &Module, ty: Type) -> bool {
    let class = module.types.texture(ty).map(|texture| texture.class);
    matches!(class, Some(TextureClass::Storage(_, Access::ReadWrite)))
}

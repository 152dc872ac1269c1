use crate::Op::*;
use crate::sketch::Sketch;
use crate::{
    Access, AddressSpace, BinaryOp, Builtin, Count, Io, Module, Number, OpSet, Properties,
};
use crate::{Type, Value, verify};
use std::sync::Arc;

/// A module of one function, whose body `build` makes. It is given a `true` to branch on.
fn module(build: impl FnOnce(&mut Sketch, Value)) -> Module {
    let mut sketch = Sketch::new();
    let yes = sketch.number(Number::Bool(true));
    sketch.run(&[Begin]);
    build(&mut sketch, yes);
    sketch.run(&[Return(None)]);
    sketch.function("main");
    sketch.module
}

#[track_caller]
fn refuses(module: &Module, reason: &str) {
    let error = verify(module).expect_err("the module is broken");
    assert!(error.contains(reason), "{error}");
}

#[test]
fn a_condition_stays_in_scope_for_the_rest_of_its_chain_only() {
    let chain = |use_after_end: bool| {
        module(|s, yes| {
            s.run(&[If(yes), ElseIf]);
            let second = s.value(Let(yes), Type::BOOL);
            s.run(&[Then(second), Else, If(second), EndIf, EndIf]);
            s.run(&[If(if use_after_end { second } else { yes }), EndIf]);
        })
    };
    assert_eq!(verify(&chain(false)), Ok(()));
    refuses(&chain(true), "not defined in an open block");
}

#[test]
fn an_arm_does_not_see_the_one_before() {
    let broken = module(|s, yes| {
        s.run(&[If(yes)]);
        let inner = s.value(Let(yes), Type::BOOL);
        s.run(&[ElseIf, Then(inner), EndIf]);
    });
    refuses(&broken, "not defined in an open block");
}

#[test]
fn continuing_sees_only_what_no_continue_skips() {
    let looping = |use_late: bool| {
        module(|s, yes| {
            s.run(&[Loop]);
            let early = s.value(Let(yes), Type::BOOL);
            s.run(&[If(yes), If(yes), Continue, EndIf, EndIf]);
            let late = s.value(Let(yes), Type::BOOL);
            s.run(&[Continuing, BreakIf(if use_late { late } else { early }), EndLoop]);
        })
    };
    assert_eq!(verify(&looping(false)), Ok(()));
    refuses(&looping(true), "not defined in an open block");
}

#[test]
fn markers_nest_and_jumps_have_targets() {
    refuses(&module(|s, yes| s.run(&[If(yes)])), "ends in Arm");
    refuses(&module(|s, yes| s.run(&[If(yes), Else, Else, EndIf])), "cannot come in Else");
    refuses(&module(|s, _| s.run(&[Loop, EndLoop])), "cannot come in LoopBody");
    refuses(&module(|s, _| s.run(&[Break])), "nothing to break out of");
    refuses(&module(|s, _| s.run(&[Loop, Continuing, Continue, EndLoop])), "no loop to continue");
    refuses(&module(|s, _| s.run(&[Loop, Continuing, Return(None), EndLoop])), "block returns");
    let late_param = module(|s, _| {
        s.value(Param(Io::None), Type::I32);
    });
    refuses(&late_param, "cannot come in Function");
}

#[test]
fn a_switch_has_one_default_and_distinct_cases() {
    let switch = |cases: [i32; 2], default: bool| {
        module(|s, _| {
            let values = [0, cases[0], cases[1]].map(|value| s.number(Number::I32(value)));
            let list = s.body.list(values);
            s.run(&[Switch(list), Case { values: 2, default }, Break, EndSwitch]);
        })
    };
    assert_eq!(verify(&switch([1, 2], true)), Ok(()));
    refuses(&switch([1, 1], true), "comes twice");
    refuses(&switch([1, 2], false), "has_default: false");
}

#[test]
fn operands_and_results_have_their_types() {
    let sum = |right: Number, ty: Type| {
        module(|s, _| {
            let (left, right) = (s.number(Number::U32(1)), s.number(right));
            s.value(Binary(BinaryOp::Add, left, right), ty);
        })
    };
    assert_eq!(verify(&sum(Number::U32(2), Type::U32)), Ok(()));
    refuses(&sum(Number::U32(2), Type::I32), "the result should be `u32`");
    refuses(&sum(Number::I32(2), Type::U32), "from (u32, i32)");
    refuses(&sum(Number::AbstractInt(2), Type::U32), "it uses `abstract-int`");
    let call = module(|s, yes| {
        let args = s.body.list([yes]);
        s.value(crate::Op::builtin(Builtin::Sqrt, args), Type::BOOL);
    });
    refuses(&call, "from (bool)");
}

#[test]
fn memory_is_used_as_its_access_mode_allows() {
    let store = |access| {
        module(|s, _| {
            let pointer = s.global("g", Type::pointer(AddressSpace::Storage, Type::U32, access));
            let value = s.value(Load(pointer), Type::U32);
            s.run(&[Store { pointer, value }]);
        })
    };
    assert_eq!(verify(&store(Access::ReadWrite)), Ok(()));
    refuses(&store(Access::Read), "cannot go through `ptr<storage, u32, read>`");
}

#[test]
fn calls_match_signatures() {
    let mut sketch = Sketch::new();
    sketch.value(Param(Io::None), Type::I32);
    sketch.run(&[Begin, Return(None)]);
    let callee = sketch.function("callee");
    sketch.run(&[Begin]);
    sketch.call(callee, &[]);
    sketch.run(&[Return(None)]);
    sketch.function("main");
    refuses(&sketch.module, "in `main`: it takes (i32), not ()");
}

#[test]
fn contents_and_properties_are_true() {
    let valid = module(|s, _| {
        let array = s.module.types.array(Type::U32, Count::Fixed(2)).unwrap();
        let pointer = s.global("g", Type::pointer(AddressSpace::Uniform, array, Access::Read));
        s.value(Load(pointer), array);
    });
    assert_eq!(verify(&valid), Ok(()));
    let changed = |change: fn(&mut Module)| {
        let mut module = valid.clone();
        change(&mut module);
        module
    };
    refuses(&changed(|m| Arc::make_mut(&mut m.contents).globals.clear()), "`g` is not live");
    refuses(&changed(|m| Arc::make_mut(&mut m.contents).roots.clear()), "roots reach");
    refuses(&changed(|m| Arc::make_mut(&mut m.contents).ops = OpSet::EMPTY), "misreport");
    refuses(&changed(|m| m.properties = Properties::SPLIT_BUFFER_ACCESS), "SPLIT_BUFFER_ACCESS");
    refuses(&changed(|m| m.properties = Properties::SINGLE_ENTRY_POINT), "SINGLE_ENTRY_POINT");
}

use crate::Op::*;
use crate::sketch::Sketch;
use crate::{Access, AddressSpace, BinaryOp, Count, Io, Number, Type, text};
use expect_test::expect;

#[test]
fn blocks_are_indented_and_names_are_unique() {
    let mut s = Sketch::new();
    let [one, two] = [1, 2].map(|value| s.number(Number::I32(value)));
    let x = s.named("x", Param(Io::None), Type::BOOL);
    s.run(&[Begin, Loop, BreakUnless(x), If(x), Continue, ElseIf]);
    s.run(&[ShortCircuit(BinaryOp::LogicalAnd, x)]);
    let less = s.value(Binary(BinaryOp::Less, one, two), Type::BOOL);
    let both = s.named("x", EndShortCircuit(less), Type::BOOL);
    let cases = s.body.list([one, one, two]);
    s.run(&[Then(both), Switch(cases), Case { values: 1, default: false }, Discard]);
    s.run(&[Case { values: 1, default: true }, EndSwitch, EndIf]);
    s.run(&[Continuing, BreakIf(x), EndLoop, Return(None)]);
    s.function("f");
    expect![[r#"
        fn f(%x: bool) {
          loop {
            break unless %x
            if %x {
              continue
            } else if {
              %x && {
                %1: bool = 1i < 2i
              } %x.1: bool = yield %1
            } then %x.1 {
              switch 1i {
              case 1i:
                discard
              case 2i, default:
              }
            }
          } continuing {
            break if %x
          }
          return
        }
    "#]]
    .assert_eq(&text(&s.module));
}

#[test]
fn ids_make_no_difference() {
    let print = |declared: [&str; 2]| {
        let mut s = Sketch::new();
        let ty = Type::pointer(AddressSpace::Private, Type::U32, Access::ReadWrite);
        let mut helpers = declared.map(|name| {
            let global = s.global(&format!("of_{name}"), ty);
            s.run(&[Begin]);
            s.value(Load(global), Type::U32);
            s.run(&[Return(None)]);
            (name, s.function(name))
        });
        helpers.sort();
        s.run(&[Begin]);
        helpers.iter().for_each(|&(_, helper)| s.call(helper, &[]));
        s.run(&[Return(None)]);
        s.function("main");
        text(&s.module)
    };
    assert_eq!(print(["a", "b"]), print(["b", "a"]));
}

#[test]
fn shared_constants_are_printed_once() {
    let mut s = Sketch::new();
    let mut pair = [1, 2].map(|value| s.module.constants.number(Number::U32(value)));
    let mut ty = Type::U32;
    for _ in 0..28 {
        ty = s.module.types.array(ty, Count::Fixed(2)).unwrap();
        pair = [pair, [pair[1], pair[0]]]
            .map(|elements| s.module.constants.composite(&s.module.types, ty, &elements));
    }
    s.run(&[Begin]);
    s.value(Let(pair[0].into()), ty);
    s.run(&[Return(None)]);
    s.function("f");
    assert!(text(&s.module).len() < 20_000);
}

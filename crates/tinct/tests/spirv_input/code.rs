use super::*;

#[test]
fn phis_of_a_loop_change_all_at_once_and_outlive_it() {
    let code = "Branch %head;
        %head = Label; %a = Phi %u %1 %entry %b %head; %b = Phi %u %2 %entry %a %head;
        %n = Phi %u %x %entry %m %head; %m = ISub %u %n %1; %more = INotEqual %bool %n %0;
        LoopMerge %end %head 0; BranchConditional %more %head %end;
        %end = Label; %tens = IMul %u %a %10; %r = IAdd %u %tens %b; Store %second %r; Return;";
    computes("", code, &[(0, 12), (1, 21), (2, 12)]);
}

#[test]
fn cases_fall_through_in_any_order() {
    let code = "SelectionMerge %end 0; Switch %x %default 1 %b 2 %a 3 %end;
        %a = Label; Branch %default;
        %default = Label; %p = Phi %u %0 %entry %10 %a; %q = IAdd %u %p %1; Branch %b;
        %b = Label; %s = Phi %u %0 %entry %q %default; %t = IAdd %u %s %4; Branch %end;
        %end = Label; %r = Phi %u %2 %entry %t %b; Store %second %r; Return;";
    computes("", code, &[(0, 5), (1, 4), (2, 15), (3, 2)]);
}

#[test]
fn a_loop_is_left_from_inside_two_switches_each_time_that_it_runs() {
    let code = "Branch %outer;
        %outer = Label; %round = Phi %u %0 %entry %next %again; %sum = Phi %u %0 %entry %total %again;
        LoopMerge %end %again 0; Branch %inner;
        %inner = Label; %n = Phi %u %0 %outer %m %step; LoopMerge %left %step 0; Branch %s1;
        %s1 = Label; SelectionMerge %e1 0; Switch %0 %s2;
        %s2 = Label; %d = ISub %u %x %n; SelectionMerge %e2 0; Switch %d %e2 0 %left 1 %step;
        %e2 = Label; Branch %e1; %e1 = Label; Branch %step;
        %step = Label; %m = IAdd %u %n %1; Branch %inner;
        %left = Label; %total = IAdd %u %sum %n; Branch %again;
        %again = Label; %next = IAdd %u %round %1; %more = ULessThan %bool %next %2;
        BranchConditional %more %outer %end;
        %end = Label; Store %second %total; Return;";
    computes("", code, &[(0, 0), (1, 2), (4, 8)]);
}

#[test]
fn arms_may_meet_before_their_merge_block() {
    let code = "%c = IEqual %bool %x %0; SelectionMerge %end 0; BranchConditional %c %a %b;
        %a = Label; Branch %both; %b = Label; Branch %both;
        %both = Label; %r = Phi %u %3 %a %4 %b; Branch %end;
        %end = Label; Store %second %r; Return;";
    computes("", code, &[(0, 3), (1, 4)]);
}

#[test]
fn a_pointer_outlives_the_arm_that_made_it() {
    let code = "%c = IEqual %bool %x %0; SelectionMerge %end 0; BranchConditional %c %out %in;
        %out = Label; Return;
        %in = Label; %at = UDiv %u %x %x; %p = AccessChain %pu %data %0 %at; Branch %end;
        %end = Label; Store %p %10; Return;";
    computes("", code, &[(0, 0), (7, 10)]);
}

#[test]
fn a_long_else_if_chain_does_not_nest() {
    for with_phis in [false, true] {
        let (mut constants, mut code, mut merges) =
            (String::new(), "Branch %if0;".to_owned(), Vec::new());
        for n in 0..300 {
            let next = n + 1;
            constants += &format!("%k{n} = Constant %u {n};");
            code += &format!(
                "%if{n} = Label; %c{n} = IEqual %bool %x %k{n}; SelectionMerge %end{n} 0;
                 BranchConditional %c{n} %then{n} %if{next}; %then{n} = Label; Store %second %k{n}; Branch %end{n};"
            );
            let phi = format!("%r{n} = Phi %u %k{n} %then{n} %r{next} %end{next};");
            merges.push(format!(
                "Branch %end{n}; %end{n} = Label; {}",
                if with_phis { &phi } else { "" }
            ));
        }
        merges.reverse();
        let result = if with_phis { "%sum = IAdd %u %r0 %0; Store %second %sum;" } else { "" };
        code += &format!(
            "%if300 = Label; Branch %end300; %end300 = Label; {} {result} Return;",
            merges.concat()
        );
        computes(&(constants + "%r300 = Constant %u 0;"), &code, &[(1, 1), (299, 299), (300, 0)]);
    }
}

#[test]
fn the_opcode_decides_signedness() {
    let with = |operation: &str| format!("%r = {operation}; Store %second %r; Return;");
    computes("", &with("SDiv %u %x %2"), &[(-7, -3)]);
    computes("", &with("ShiftRightArithmetic %u %x %1"), &[(-8, -4)]);
    computes("", &with("SRem %u %x %3"), &[(-7, -1)]);
    computes("", &with("SMod %u %x %3"), &[(-7, 2), (7, 1), (-6, 0)]);
    computes("", &with("SMod %u %10 %x"), &[(-3, -2), (3, 1), (-5, 0)]);
    computes("", &with("ExtInst %u %glsl 39 %x %1"), &[(-7, -7)]);
    computes(
        "",
        "Store %second %4; %r = AtomicSMin %u %second %1 %0 %x; Return;",
        &[(-1, -1), (9, 4)],
    );
}

#[test]
fn what_wgsl_would_refuse_to_fold_is_left_to_run() {
    let constants =
        "%infinity = Constant %f 2139095040; %big = Constant %f 3e38; %40 = Constant %u 40;
        %v = ConstantComposite %f2 %one %infinity;";
    let code = "%a = UDiv %u %x %0; %b = ShiftLeftLogical %u %1 %40; %c = FMul %f %big %big;
        %d = VectorExtractDynamic %f %v %4; %e = ExtInst %f %glsl 43 %d %big %one;
        %g = CompositeExtract %f %v 1; %r = Bitcast %u %g; Store %second %r;
        %h = FAdd %f %c %e; %j = ConvertFToU %u %h; %k = IAdd %u %a %b; %l = IAdd %u %j %k; Store %first %l; Return;";
    prints(&kernel(constants, code), &["let operand", "= 2139095040u;"]);
}

#[test]
fn a_load_between_barriers_is_uniform_only_where_that_is_needed() {
    let declarations = "Name %w 'w'; %all = TypeArray %u %4; %pAll = TypePointer Workgroup %all;
        %pw = TypePointer Workgroup %u; %w = Variable %pAll Workgroup; %semantics = Constant %u 264;";
    let barrier = "ControlBarrier %2 %2 %semantics;";
    let loads = format!(
        "%p = AccessChain %pw %w %0; %q = AccessChain %pw %w %x;
         {barrier} %n = Load %u %p; %own = Load %u %q; {barrier} Store %second %own;"
    );
    let branch = format!(
        "%c = IEqual %bool %n %0; SelectionMerge %end 0; BranchConditional %c %then %end;
         %then = Label; {barrier} Branch %end; %end = Label;"
    );
    assert!(!wgsl(&kernel(declarations, &format!("{loads} Return;"))).contains("UniformLoad"));
    let text = wgsl(&kernel(declarations, &format!("{loads} {branch} Return;")));
    assert_eq!(
        text.matches("workgroupUniformLoad(&w[0])").count(),
        text.matches("UniformLoad").count()
    );
    assert!(text.contains("UniformLoad"));
}

#[test]
fn the_workgroup_id_stays_uniform() {
    let declarations = "Decorate %id BuiltIn WorkgroupId; %pid = TypePointer Input %u3; %id = Variable %pid Input;";
    let code = "%v = Load %u3 %id; %n = CompositeExtract %u %v 0; %c = IEqual %bool %n %0;
        SelectionMerge %end 0; BranchConditional %c %then %end;
        %then = Label; ControlBarrier %2 %2 %0; Branch %end; %end = Label; Return;";
    prints(&kernel(declarations, code), &["main_body(workgroup_id)", "workgroupBarrier()"]);
}

#[test]
fn a_loop_that_only_a_kill_ends_is_valid() {
    let code =
        "Branch %head; %head = Label; LoopMerge %end %head 0; BranchConditional %true %kill %head;
        %kill = Label; Kill; %end = Label; Unreachable;";
    prints(&module(FRAGMENT, code), &["discard;"]);
}

#[test]
fn a_lane_is_loaded_uniformly_with_its_whole_vector() {
    let declarations =
        "Name %w 'w'; %pAll = TypePointer Workgroup %u3; %pw = TypePointer Workgroup %u;
        %w = Variable %pAll Workgroup;";
    let code = "%p = AccessChain %pw %w %1; ControlBarrier %2 %2 %0; %n = Load %u %p; ControlBarrier %2 %2 %0;
        %c = IEqual %bool %n %0; SelectionMerge %end 0; BranchConditional %c %then %end;
        %then = Label; ControlBarrier %2 %2 %0; Branch %end; %end = Label; Return;";
    prints(&kernel(declarations, code), &["workgroupUniformLoad(&w)"]);
}

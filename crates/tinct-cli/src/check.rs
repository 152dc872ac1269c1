//! `tinct check`: many shaders at once, reported in a fixed order.

use crate::arguments::Check;
use crate::many::{find_shaders, in_parallel};
use crate::report::{Report, Status};
use crate::{config, input};
use std::path::Path;

pub(crate) fn run(arguments: &Check) -> Report {
    let blank = Report::new(arguments.presentation);
    let mut report = blank.clone();
    let config = match config::read(arguments.config.as_deref()) {
        Ok(config) => config.target,
        Err(error) => {
            let name = arguments.config.as_deref().map(input::name);
            report.fail(Status::Trouble, &name.unwrap_or_default(), &error);
            return report;
        }
    };
    let files = find_shaders(&arguments.paths, &mut report);
    let reports = in_parallel(&files, |file| check_file(file, &config, blank.clone()));
    let failed = reports.iter().filter(|report| report.status != Status::Done).count();
    reports.into_iter().for_each(|one| report.append(one));
    if files.len() > 1 {
        report.remark(&format!("checked {} files, {failed} with errors", files.len()));
    }
    report
}

fn check_file(path: &Path, config: &tinct::Sections, mut report: Report) -> Report {
    let name = input::name(path);
    match input::shader(path, None).map(|shader| shader.check(config)) {
        Ok(Ok(program)) => report.add(&name, program.warnings()),
        Ok(Err(errors)) => report.add(&name, &errors),
        Err(error) => report.fail(Status::Trouble, &name, &error),
    }
    report
}

//! The results, as text.

use std::time::Duration;

pub(crate) struct Timing {
    pub id: String,
    pub bytes: usize,
    pub tinct: Duration,
    pub naga: Duration,
}

impl Timing {
    pub(crate) fn new(id: &str, bytes: usize) -> Timing {
        Timing { id: id.to_owned(), bytes, tinct: Duration::MAX, naga: Duration::MAX }
    }

    /// How many times as fast as naga Tinct is.
    fn ratio(&self) -> f64 {
        self.naga.div_duration_f64(self.tinct)
    }
}

/// One task on one set.
pub(crate) struct Line<'a> {
    pub set: &'a str,
    pub task: &'static str,
    pub timings: Vec<Timing>,
    pub refused: usize,
}

impl Line<'_> {
    fn title(&self) -> String {
        format!("{}, {}", self.set, self.task)
    }

    fn geometric_mean(&self) -> f64 {
        let logarithms: f64 = self.timings.iter().map(|timing| timing.ratio().ln()).sum();
        (logarithms / self.timings.len() as f64).exp()
    }

    fn megabytes_per_second(&self, time: fn(&Timing) -> Duration) -> f64 {
        let bytes: usize = self.timings.iter().map(|timing| timing.bytes).sum();
        bytes as f64 / 1e6 / self.timings.iter().map(time).sum::<Duration>().as_secs_f64()
    }

    fn print_worst(&self, count: usize) {
        let mut timings = Vec::from_iter(&self.timings);
        timings.sort_by(|a, b| a.ratio().total_cmp(&b.ratio()));
        println!("Worst ratios: {}", self.title());
        for timing @ Timing { id, bytes, tinct, .. } in timings.into_iter().take(count) {
            println!("{:>7.2}x {bytes:>8} bytes {tinct:>9.1?}  {id}", timing.ratio());
        }
        println!();
    }
}

pub(crate) fn print(lines: &[Line], worst: usize) {
    lines.iter().for_each(|line| line.print_worst(worst));
    println!("{:<40}    ratio   Tinct MB/s   naga MB/s   shaders   refused by naga", "");
    for line in lines {
        println!(
            "{:<40} {:>7.2}x {:>12.1} {:>11.1} {:>9} {:>17}",
            line.title(),
            line.geometric_mean(),
            line.megabytes_per_second(|timing| timing.tinct),
            line.megabytes_per_second(|timing| timing.naga),
            line.timings.len(),
            line.refused,
        );
    }
    println!("\nThe ratio is the geometric mean, over shaders, of naga's time divided by Tinct's.");
}

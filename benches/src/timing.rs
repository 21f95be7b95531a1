//! The one way in which everything is timed.

use std::hint::black_box;
use std::time::Instant;

/// The seconds of one pass: the best of up to five samples, or of fewer once they take ten seconds.
/// `sample` runs a number of passes and tells how long they took; short passes are batched.
pub fn best_of(mut sample: impl FnMut(u32) -> f64) -> f64 {
    let mut best = sample(1);
    let mut spent = best;
    for _ in 0..4 {
        if spent > 10.0 {
            break;
        }
        let passes = (0.05 / best).clamp(1.0, 1e6) as u32;
        let seconds = sample(passes);
        best = best.min(seconds / f64::from(passes));
        spent += seconds;
    }
    best
}

/// The seconds that `work` takes on all of `inputs`, dropping its results included.
pub fn time<I, T>(inputs: &[I], mut work: impl FnMut(&I) -> T) -> f64 {
    best_of(|passes| {
        let start = Instant::now();
        for input in std::iter::repeat_n(inputs, passes as usize).flatten() {
            black_box(work(black_box(input)));
        }
        start.elapsed().as_secs_f64()
    })
}

/// Megabytes a second.
pub fn speed(bytes: usize, seconds: f64) -> f64 {
    bytes as f64 / seconds / 1e6
}

/// Three significant digits, or a whole number.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

//! The one way in which everything is timed.

use std::hint::black_box;
use std::time::Instant;

/// Runs some work a number of times, and tells how many seconds that took.
pub type Sampler<'a> = Box<dyn FnMut(u32) -> f64 + 'a>;

/// The seconds of one pass of each side: the best of nine samples, or of three if those take ten seconds.
/// The sides take turns, so that a busy spell of the machine hits them alike. Short passes are batched.
pub fn race<const N: usize>(mut sides: [Sampler<'_>; N]) -> [f64; N] {
    let start = Instant::now();
    let mut best = sides.each_mut().map(|sample| sample(1));
    for _ in (1..9).take_while(|&done| done < 3 || start.elapsed().as_secs() < 10) {
        for (sample, best) in sides.iter_mut().zip(&mut best) {
            let passes = (0.03 / *best).clamp(1.0, 1e6) as u32;
            *best = best.min(sample(passes) / f64::from(passes));
        }
    }
    best
}

/// A pass is `work` on all of `inputs`, dropping its results included.
pub fn over<'a, I, T>(inputs: &'a [I], mut work: impl FnMut(&'a I) -> T + 'a) -> Sampler<'a> {
    Box::new(move |passes| {
        let start = Instant::now();
        for input in std::iter::repeat_n(inputs, passes as usize).flatten() {
            black_box(work(black_box(input)));
        }
        start.elapsed().as_secs_f64()
    })
}

/// The seconds that `work` takes on all of `inputs`.
pub fn time<'a, I, T>(inputs: &'a [I], work: impl FnMut(&'a I) -> T + 'a) -> f64 {
    race([over(inputs, work)])[0]
}

/// Megabytes a second.
pub fn speed(bytes: usize, seconds: f64) -> f64 {
    bytes as f64 / seconds / 1e6
}

/// Three significant digits, or a whole number.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

//! A bar chart of parse speeds.

use crate::timing::figure;

/// For each peer a pair of bars: this library's speed and the peer's, on the files that both accept.
pub fn svg(input: &str, pairs: &[(&str, f64, f64)]) -> String {
    let escape = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;");
    let scale = 440.0 / pairs.iter().fold(0.0, |most: f64, pair| most.max(pair.1).max(pair.2));
    let bar = |y: usize, name: &str, value: f64, colour: &str| {
        let (width, line) = (value * scale, y + 14);
        format!(
            "<text x='130' y='{line}' text-anchor='end'>{}</text>\
             <rect x='138' y='{y}' width='{width:.1}' height='18' fill='{colour}'/>\
             <text x='{:.1}' y='{line}'>{}</text>\n",
            escape(name),
            144.0 + width,
            figure(value)
        )
    };
    let bars = pairs.iter().zip((44..).step_by(56));
    let bars: String = bars
        .map(|(&(peer, ours, theirs), y)| {
            bar(y, "ptx-instructions", ours, "#2a7ab0") + &bar(y + 21, peer, theirs, "#999")
        })
        .collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='640' height='{}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='16' y='24' font-weight='bold'>Parsing {}, MB/s on one thread, on the files that both sides accept</text>\n{bars}</svg>\n",
        44 + 56 * pairs.len(),
        escape(input)
    )
}

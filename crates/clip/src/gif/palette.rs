//! Colour quantisation: a frame's palette, by splitting its histogram where the variance is greatest.

/// The index that leaves a pixel as the last frame had it. Every lower one is a colour.
pub(super) const TRANSPARENT: u8 = 255;
/// How much a difference in red, green and blue shows.
const CHANNEL_WEIGHTS: Color = [3, 4, 2];
/// The histogram and the cache tell colours apart by this many bits of each channel.
const CELL_BITS: u32 = 6;
const CELL_COUNT: usize = 1 << (3 * CELL_BITS);
/// A colour weighs its count of pixels to this power. Below 1, a far enemy keeps their colour against a wide sky.
const COUNT_EXPONENT: f64 = 0.7;

/// Red, green and blue in sRGB, from 0 to 255.
pub(super) type Color = [i32; 3];

pub(super) fn color_of([red, green, blue, _]: [u8; 4]) -> Color {
    [red, green, blue].map(i32::from)
}

/// The weighted sum of squares.
pub(super) fn distance(a: Color, b: Color) -> i32 {
    (0..3).map(|channel| CHANNEL_WEIGHTS[channel] * (a[channel] - b[channel]).pow(2)).sum()
}

pub(super) struct Palette {
    colors: Vec<Color>,
    /// For each cell of the colour cube, the nearest index once it has been asked for.
    nearest: Vec<Option<u8>>,
}

impl Palette {
    /// `pixels` must not be empty.
    pub(super) fn of(pixels: &[[u8; 4]]) -> Self {
        let mut clusters = vec![Cluster::new(histogram(pixels))];
        while clusters.len() < TRANSPARENT.into() {
            let splittable = clusters.iter_mut().filter(|cluster| cluster.samples.len() > 1);
            let Some(worst) = splittable.max_by(|a, b| a.error().total_cmp(&b.error())) else { break };
            let upper = worst.split_off();
            clusters.push(upper);
        }
        let colors = clusters.iter().map(|cluster| cluster.mean.map(|channel| channel.round() as i32)).collect();
        Self { colors, nearest: vec![None; CELL_COUNT] }
    }

    /// `None` for [`TRANSPARENT`].
    pub(super) fn color(&self, index: u8) -> Option<Color> {
        self.colors.get(usize::from(index)).copied()
    }

    pub(super) fn nearest(&mut self, color: Color) -> u8 {
        *self.nearest[cell_of(color)].get_or_insert_with(|| {
            let indexed = (0..=u8::MAX).zip(&self.colors);
            indexed.min_by_key(|(_, other)| distance(color, **other)).map_or(0, |(index, _)| index)
        })
    }

    /// As a GIF stores it.
    pub(super) fn table(&self) -> [[u8; 3]; 256] {
        std::array::from_fn(|index| self.color(index as u8).unwrap_or_default().map(|channel| channel as u8))
    }
}

fn cell_of(color: Color) -> usize {
    color.into_iter().fold(0, |cell, channel| cell << CELL_BITS | channel as usize >> (8 - CELL_BITS))
}

/// The mean colour of the pixels in one cell.
#[derive(Clone, Copy)]
struct Sample {
    color: [f64; 3],
    weight: f64,
}

fn histogram(pixels: &[[u8; 4]]) -> Vec<Sample> {
    // For each cell that is in use, the sums of red, green and blue, and then the count.
    let mut totals: Vec<[u64; 4]> = Vec::new();
    let mut slots: Vec<Option<u32>> = vec![None; CELL_COUNT];
    for &pixel @ [red, green, blue, _] in pixels {
        let slot = *slots[cell_of(color_of(pixel))].get_or_insert_with(|| {
            totals.push([0; 4]);
            totals.len() as u32 - 1
        });
        for (total, part) in totals[slot as usize].iter_mut().zip([red, green, blue, 1]) {
            *total += u64::from(part);
        }
    }
    let sample = |[sums @ .., count]: [u64; 4]| Sample {
        color: sums.map(|sum| sum as f64 / count as f64),
        weight: (count as f64).powf(COUNT_EXPONENT),
    };
    totals.into_iter().map(sample).collect()
}

/// The samples that one colour of the palette stands for.
struct Cluster {
    samples: Vec<Sample>,
    mean: [f64; 3],
    /// For each channel, the weighted sum of squared differences from the mean.
    errors: [f64; 3],
}

impl Cluster {
    fn new(samples: Vec<Sample>) -> Self {
        let sum = |value: &dyn Fn(&Sample) -> f64| samples.iter().map(|it| it.weight * value(it)).sum::<f64>();
        let weight = sum(&|_| 1.0);
        let mean: [f64; 3] = std::array::from_fn(|channel| sum(&|sample| sample.color[channel]) / weight);
        let errors = std::array::from_fn(|channel| {
            f64::from(CHANNEL_WEIGHTS[channel]) * sum(&|sample| (sample.color[channel] - mean[channel]).powi(2))
        });
        Self { samples, mean, errors }
    }

    fn error(&self) -> f64 {
        self.errors.iter().sum()
    }

    /// Cuts it at the mean of its widest channel, and returns the upper part. It must have two samples or more.
    fn split_off(&mut self) -> Self {
        let channel = (0..3).max_by(|&a, &b| self.errors[a].total_cmp(&self.errors[b])).unwrap_or_default();
        let mut lower = std::mem::take(&mut self.samples);
        lower.sort_unstable_by(|a, b| a.color[channel].total_cmp(&b.color[channel]));
        let cut = lower.partition_point(|sample| sample.color[channel] < self.mean[channel]);
        let upper = lower.split_off(cut.clamp(1, lower.len() - 1));
        *self = Self::new(lower);
        Self::new(upper)
    }
}

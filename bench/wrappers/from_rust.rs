//! As from_c.c, in Rust.
use kriga::{Data, Gp, Options, Result};
use std::{hint::black_box, time::Instant};

fn least<T>(work: impl Fn() -> Result<T>) -> Result<f64> {
    (0..20).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        black_box(work()?);
        Ok(best.min(start.elapsed().as_secs_f64()))
    })
}

fn main() -> Result<()> {
    let values: Vec<f64> = (0..30_000_u32).map(|i| f64::from(i * i % 1009) / 1009.0).collect();
    let x = values.as_chunks::<3>().0;
    let y: Vec<f64> = (0..300).map(|i| x[i][0] * x[i][1] + (i % 7) as f64 / 70.0).collect();
    let fit = |n| Gp::fit(&Data::new(&x[..n], &y[..n])?, &Options::gp()?.set("learn", "ml")?);
    let (large, small) = (fit(300)?, fit(20)?);
    let points = || (0..1000).try_for_each(|_| black_box(small.predict_latent(&x[..1])).map(drop));
    println!(
        "{} {} {}",
        least(|| fit(300))?,
        least(|| large.predict_latent(x))?,
        least(points)? / 1000.0
    );
    Ok(())
}

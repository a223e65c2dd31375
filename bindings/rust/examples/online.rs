//! Learns a motor's friction from a stream, in a window of the latest readings, while the motor
//! warms up. The model that was fitted cold is kept for comparison. The motor is made up.
use kriga::{Data, Gp, Options};

const WINDOW: usize = 100;

/// The speed and the friction at one step.
fn reading(step: usize) -> ([f64; 1], f64) {
    let t = step as f64;
    let speed = 3.0 * (0.37 * t).sin();
    let cold = (-t / 400.0).exp();
    ([speed], (4.0 * speed).tanh() + (0.2 + 0.5 * cold) * speed + 0.02 * (t * t).sin())
}

fn main() -> kriga::Result<()> {
    let (x, y): (Vec<_>, Vec<_>) = (0..WINDOW).map(reading).unzip();
    let cold = Gp::fit(&Data::new(&x, &y)?, &Options::gp()?.set("learn", "ml")?)?;
    let mut live = Gp::load(&cold.save()?, None)?;
    let brief = Options::gp()?.set("max_evaluations", 20)?;

    let mut squares = [0.0; 2];
    for step in WINDOW..WINDOW + 1000 {
        let (speed, friction) = reading(step);
        for (sum, gp) in squares.iter_mut().zip([&live, &cold]) {
            *sum += (gp.predict_latent(&[speed])?.mean[0] - friction).powi(2);
        }
        live.update(Some(&Data::new(&[speed], &[friction])?), &[0])?;
        if step % WINDOW == 0 {
            live = live.refit(&brief)?;
        }
    }
    let [live, cold] = squares.map(|sum| (sum / 1000.0).sqrt());
    println!("RMSE: window {live:.3}, cold model {cold:.3}");
    Ok(())
}

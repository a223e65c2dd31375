use kriga::*;
use std::{env, fs, ops::ControlFlow, panic, path::PathBuf};

const KERNEL: &str = "se(variance = 1, lengthscale = [1, 2])";
const NOISE: &str = "gaussian(noise_variance = 0.01)";

fn vector(name: &str) -> Vec<f64> {
    let text = fs::read_to_string("../vectors.txt").unwrap();
    let line = text.lines().find(|line| line.split(' ').next() == Some(name)).unwrap();
    line.split(' ').skip(1).map(|word| word.parse().unwrap()).collect()
}

fn rows(name: &str) -> Vec<[f64; 2]> {
    vector(name).as_chunks().0.to_vec()
}

#[track_caller]
fn close(found: &[f64], wanted: &[f64]) {
    assert_eq!(found.len(), wanted.len());
    assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-7), "{found:?} {wanted:?}");
}

fn data(y: &str) -> Data {
    Data::new(&rows("x"), &vector(y)).unwrap()
}

fn regression() -> Result<Gp> {
    Gp::fit(&data("y"), &Options::gp()?.set("kernel", KERNEL)?.set("likelihood", NOISE)?)
}

#[test]
fn shared_vectors() -> Result<()> {
    let (gp, at) = (regression()?, rows("at"));
    let f = gp.predict_latent(&at)?;
    close(&f.mean, &vector("mean"));
    close(&f.variance, &vector("variance"));
    close(&gp.select(&at, 2, None)?.gains, &vector("gains"));
    let bpo = Options::gp()?.set("kernel", KERNEL)?.set("learn", "bpo")?;
    close(&Gp::fit(&data("y"), &bpo)?.predict_quantile(&at, 0.9)?, &vector("quantile"));
    let probit = Options::gp()?.set("kernel", KERNEL)?.set("likelihood", "probit")?;
    close(&Gp::fit(&data("labels"), &probit)?.predict_probability(&at)?, &vector("probability"));

    let study = Study::new(&Space::new()?.real("a", 0.0, 1.0)?.log("b", 1.0, 9.0)?, None)?;
    for trial in study.ask_batch(3)? {
        study.tell(trial.number, trial.x[1])?;
    }
    close(&Study::load(&study.save()?, None)?.report()?.list("best.x")?, &vector("best"));

    let bandit = Bandit::new(
        &rows("x"),
        &Options::bandit()?.set("kernel", KERNEL)?.set("likelihood", NOISE)?,
    )?;
    bandit.add(&[0, 1, 2, 3, 4, 5], &vector("y"), None)?;
    close(&Bandit::load(&bandit.save()?, None)?.report(&[])?.list("high")?, &vector("high"));
    Ok(())
}

#[test]
fn exchange() -> Result<()> {
    let folder =
        env::var_os("KRIGA_EXCHANGE").map_or(env!("CARGO_TARGET_TMPDIR").into(), PathBuf::from);
    fs::write(folder.join("rust.kriga"), regression()?.save()?).unwrap();
    for entry in fs::read_dir(folder).unwrap() {
        let gp = Gp::load(&fs::read(entry.unwrap().path()).unwrap(), None)?;
        close(&gp.predict_latent(&rows("at"))?.mean, &vector("mean"));
    }
    Ok(())
}

#[test]
fn predictions_agree_with_one_another() -> Result<()> {
    let (mut gp, at) = (regression()?, rows("at"));
    let f = gp.predict_latent(&at)?;
    close(&gp.predict_observed(&at)?.variance[..1], &[f.variance[0] + 0.01]);
    close(&gp.predict_latent_quantile(&at, 0.5)?, &f.mean);
    close(&gp.predict_joint(&at)?.covariance[4..5], &f.variance[1..2]);
    let moved = gp.predict_latent(&[[at[1][0] + 1e-8, at[1][1]]])?.mean[0];
    assert!(
        (gp.predict_gradients(&at)?.mean_gradient[2] - (moved - f.mean[1]) / 1e-8).abs() < 1e-4
    );
    assert_ne!(gp.sample_latent(&at, 2, 1)?, gp.sample_observed(&at, 2, 1)?);
    close(
        &gp.score(&at, None)?.into_iter().reduce(f64::max).map_or(vec![], |g| vec![g]),
        &vector("gains")[..1],
    );
    let (theta, held) = (gp.theta_quantile(0.5)?, gp.leave_one_out()?);
    close(&[gp.log_evidence(&theta)?.value], &[gp.report()?.number("log_evidence")?]);
    close(&[gp.leave_one_out_score(&theta)?.value], &[held.log_density.iter().sum()]);

    let first = Data::with_noise(&rows("x")[..1], &vector("y")[..1], &[0.0])?;
    gp.update(None, &[0])?;
    assert!(gp.update(None, &[9]).is_err());
    assert_eq!(gp.size(), (5, 2));
    assert!((gp.log_density(&first)?[0] - held.log_density[0]).abs() < 1e-5);
    close(&gp.condition(&first)?.refit(None)?.predict_latent(&at)?.mean, &f.mean);
    Ok(())
}

#[test]
fn closures_run_and_their_panics_reach_the_caller() -> Result<()> {
    let options = Options::gp()?.set("kernel", KERNEL)?.set("bpo.entropy", 0.1)?;
    let own =
        Callbacks::default().loss(|f, y| (f - y).powi(2)).penalty(|p, theta| 0.0 * p * theta[0]);
    let custom = Gp::fit_with(&data("y"), &options, own)?.theta_quantile(0.5)?;
    let named = Gp::fit(&data("y"), &options.set("bpo.loss", "squared")?)?.theta_quantile(0.5)?;
    assert!((custom[3] / named[3] - 1.0).abs() < 0.01);

    let mine = || Callbacks::default().progress(|_| panic::panic_any(7));
    let caught = panic::catch_unwind(|| Gp::fit_with(&data("y"), None, mine())).unwrap_err();
    assert_eq!(caught.downcast_ref(), Some(&7));
    let best = minimize(|x| (x[0] - 0.3).powi(2), &[0.0], &[1.0], 15, None)?;
    assert!((best.x[0] - 0.3).abs() < 0.01);
    Ok(())
}

#[test]
fn a_mixed_study() -> Result<()> {
    let space = Space::new()?.integer("a", 0, 4)?.stepped("b", 0.0, 1.0, 0.5)?;
    let space =
        space.constraint(&[1.0, 1.0], 0.0, 3.0)?.categorical("c", 2)?.measured("m", 0.0, 1.0)?;
    let study = Study::new(&space, None)?;
    assert_eq!(study.add(&[[1.0, 0.5, 0.0]])?, [0]);
    study.tell_all(0, &[2.0, 0.5], Some(&[1e-6, 0.0]), Some(&[1.0, 0.0, 0.0]))?;
    assert_eq!(
        study.ask_with(3, Callbacks::default().progress(|_| ControlFlow::Break(())))?.len(),
        1
    );
    study.fail(1)?;
    study.withdraw(study.ask()?.number)?;
    assert_eq!(study.history()?.list("states")?, [1.0, 2.0, 3.0]);
    close(&study.predict(0, &[[1.0, 0.0, 0.0]], 0.5)?, &[2.0]);
    assert_eq!(study.model(1)?.size(), (1, 3));
    let pooled = Study::new(&Space::new()?.pool(&rows("at"))?, None)?;
    assert_eq!(pooled.ask_batch(4).unwrap_err().kind(), ErrorKind::Exhausted);
    Ok(())
}

#[test]
fn sizes_are_checked() -> Result<()> {
    assert_eq!(Data::new(&[[0.0]], &[]).unwrap_err().to_string(), "y has 0 entries, not 1");
    assert!(Points::new(&[0.0; 3], 2).is_err());
    assert_eq!(
        regression()?.sample_latent(&rows("at"), usize::MAX, 0).unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
    assert_eq!((sobol(4, 3, 0)?.len(), latin_hypercube(1, 1, 0)?), (12, vec![0.5]));
    let bandit = Bandit::independent(3, None)?;
    assert!(bandit.choose(&[], Some(&[true])).is_err());
    assert_eq!(bandit.choose(&[], Some(&[false, false, true]))?.arm, 2);
    assert!(Options::select()?.set("costs", &[1.0][..])?.help()?.contains("costs"));
    assert!(
        regression()?.report()?.names().any(|name| name == "kernel") && version().starts_with("1.")
    );
    Ok(())
}

using Kriga, Test

const VECTORS = Dict(first(words) => parse.(Float64, words[2:end])
    for words in split.(eachline(joinpath(@__DIR__, "../../vectors.txt"))) if words[1] != "#")
const x, at, y = reshape(VECTORS["x"], 2, :), reshape(VECTORS["at"], 2, :), VECTORS["y"]
const kernel, likelihood = "se(variance = 1, lengthscale = [1, 2])", "gaussian(noise_variance = 0.01)"
const gp = fit(x, y; kernel, likelihood)

matches(found, name) = isapprox(found, VECTORS[name]; atol = 1e-7)

@testset "shared vectors" begin
    @test matches(predict_latent(gp, at).mean, "mean")
    @test matches(predict_latent(gp, at).variance, "variance")
    @test matches(select(gp, at, 2).gains, "gains")
    @test matches(predict_quantile(fit(x, y; kernel, learn = :bpo), at, 0.9), "quantile")
    classifier = fit(x, VECTORS["labels"] .== 1; kernel, likelihood = :probit)
    @test matches(predict_probability(classifier, at), "probability")
    study = Study(add_log!(add_real!(Space(), :a, 0, 1), "b", 1, 9))
    foreach(trial -> tell!(study, trial.number, trial.x[2]), ask!(study, 3))
    @test matches(report(load(Study, save(study)))["best.x"], "best")
    bandit = Bandit(x; kernel, likelihood)
    add!(bandit, 1:6, y)
    @test matches(report(load(Bandit, save(bandit)))["high"], "high")
    @test report(bandit)["best"] == argmax(y)
end

@testset "exchange" begin
    folder = get(mktempdir, ENV, "KRIGA_EXCHANGE")
    write(joinpath(folder, "julia.kriga"), save(gp))
    for path in readdir(folder, join = true)
        @test matches(predict_latent(load(GP, read(path); threads = 1), at).mean, "mean")
    end
end

@testset "predictions agree with one another" begin
    mean, variance = predict_latent(gp, at)
    @test predict_observed(gp, at).variance ≈ variance .+ 0.01
    @test predict_observed!(zeros(3), nothing, gp, at).mean ≈ predict_latent_quantile(gp, at, 0.5)
    @test predict_joint(gp, at).covariance[2, 2] ≈ variance[2]
    slope = (predict_latent(gp, at[:, 2] + [1e-8, 0]).mean[1] - mean[2]) / 1e-8
    @test predict_gradients(gp, at).mean_gradient[1, 2] ≈ slope atol = 1e-4
    @test sample_latent(gp, at, 2, 1)[3, 2] != sample_observed(gp, at, 2, 1)[3, 2]
    @test argmax(score(gp, at)) == select(gp, at, 9).indices[1]
    theta, held = theta_quantile(gp, 0.5), leave_one_out(gp).log_density
    @test log_evidence(gp, theta).value ≈ report(gp)["log_evidence"]
    @test leave_one_out_score(gp, theta).value ≈ sum(held)
    less = update(gp; remove = [1])
    @test log_density(less, x[:, 1], y[1:1]) ≈ held[1:1] atol = 1e-5
    @test matches(predict_latent(refit(condition(less, x[:, 1], y[1:1])), at).mean, "mean")
    @test size(update(gp, at, mean; remove = 1, noise_variance = variance)) == (2, 8)
end

@testset "columns are not copied, and other views are read rightly" begin
    many, mean = rand(2, 5000), zeros(4999)
    predict_latent!(mean, nothing, gp, @view many[:, 2:end])
    @test @allocated(predict_latent!(mean, nothing, gp, @view many[:, 2:end])) < 1000
    @test predict_latent(gp, @view at[:, 3:-2:1]).mean ≈ VECTORS["mean"][[3, 1]] atol = 1e-7
    @test matches(predict_latent(gp, Matrix(at')').mean, "mean")
end

@testset "callbacks" begin
    custom = fit(x, y; kernel, bpo = (entropy = 0.1,), loss = (f, y) -> (f - y)^2,
        penalty = (p, theta) -> 0p * theta[1])
    named = fit(x, y; kernel, bpo = (entropy = 0.1, loss = :squared))
    @test theta_quantile(custom, 0.5)[4] ≈ theta_quantile(named, 0.5)[4] rtol = 0.01
    @test report(fit(x, y; progress = _ -> false))["ending"] == "stopped"
    @test_throws DomainError fit(x, y; progress = _ -> sqrt(-1))
    study = Study(add_real!(Space(), :x, 0, 1))
    @test_throws "is using this handle" ask!(study, 2; progress = _ -> close(study))
    asking = @async ask!(study, 2; progress = _ -> sleep(0.01))
    yield()
    @test size(study) == (1, 2) && length(fetch(asking)) == 2
    @test minimize(x -> (x[1] - 0.3)^2, [0], [1], 15).x ≈ [0.3] atol = 0.01
end

@testset "a mixed study" begin
    space = add_stepped!(add_integer!(Space(), :a, 0, 4), :b, 0, 1, 0.5)
    add_measured!(add_categorical!(add_constraint!(space, [1, 1], 0, 3), :c, 2), :m, 0, 1)
    study = Study(space; seed = 3)
    tell!(study, only(add!(study, [1, 0.5, 0])), [2, 0.5]; x = [1, 0, 0])
    fail!(study, only(ask!(study, 3; progress = _ -> false)).number)
    withdraw!(study, ask!(study).number)
    @test history(study)["states"] == [1, 2, 3]
    @test predict_latent_quantile(study, [1, 0, 0], 0.5) ≈ [2]
    @test size(model(study; outcome = 2)) == (3, 1)
    @test repr(study) == "Study(a, b, c; 3 trials)"
    @test_throws "exhausted" ask!(Study(set_pool!(Space(), at)), 4)
end

@testset "bad input, and the package itself" begin
    @test_throws DimensionMismatch fit(x, [1])
    @test_throws "did you mean 'kernel'" fit(x, y; kernal = "se")
    @test_throws "for 3 points" score(gp, at; costs = [1])
    bandit = Bandit(3)
    @test_throws DimensionMismatch choose!(bandit; allowed = [true])
    arm, ticket = choose!(bandit, [0.5]; allowed = 1:3 .== 3)
    reward!(bandit, ticket, 1)
    @test arm == 3 && repr(bandit) == "Bandit(3 arms)" && startswith(repr(gp), "GP(2×6 points, se(")
    close(bandit)
    @test_throws KrigaError choose!(bandit)
    @test size(sobol(3, 4, 0)) == (3, 4) && latin_hypercube(1, 1, 0) == [0.5;;]
    @test Kriga.version().major == 1 && contains(Kriga.help("bandit"), "half_life")
    @test isempty(detect_ambiguities(Kriga)) && isempty(detect_unbound_args(Kriga))
    @test isempty(Docs.undocumented_names(Kriga))
end

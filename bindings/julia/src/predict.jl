function moments!(name::Val, mean, variance, gp::GP, at::Tuple)
    call(name, gp, at..., output("mean", mean, at[2]), output("variance", variance, at[2]))
    (; mean, variance)
end

moments(name::Val, gp::GP, at::Tuple) = moments!(name, zeros(at[2]), zeros(at[2]), gp, at)

"""
    predict_latent(gp, x) -> (; mean, variance)

Of the function f at each column of `x`. A vector is one point, or if d = 1, a list of them.
"""
predict_latent(gp::GP, x::AbstractVecOrMat) =
    moments(Val(:kriga_gp_predict_latent), gp, points(x, gp))

"As [`predict_latent`](@ref), for a new reading, which adds the noise."
predict_observed(gp::GP, x::AbstractVecOrMat) =
    moments(Val(:kriga_gp_predict_observed), gp, points(x, gp))

"""
    predict_latent!(mean, variance, gp, x)

Writes into your vectors, and skips one that is `nothing`.
"""
predict_latent!(mean, variance, gp::GP, x::AbstractVecOrMat) =
    moments!(Val(:kriga_gp_predict_latent), mean, variance, gp, points(x, gp))

"As [`predict_latent!`](@ref), for a new reading."
predict_observed!(mean, variance, gp::GP, x::AbstractVecOrMat) =
    moments!(Val(:kriga_gp_predict_observed), mean, variance, gp, points(x, gp))

"""
    predict_quantile(gp, x, level)

The value that a new reading at each point falls below with probability `level`.
"""
predict_quantile(gp::GP, x::AbstractVecOrMat, level::Real) =
    per_point(Val(:kriga_gp_predict_quantile), gp, x, Float64(level))

"As [`predict_quantile`](@ref), for f."
predict_latent_quantile(gp::GP, x::AbstractVecOrMat, level::Real) =
    per_point(Val(:kriga_gp_predict_latent_quantile), gp, x, Float64(level))

"""
    predict_probability(gp, x)

A classifier's probability of the label 1.
"""
predict_probability(gp::GP, x::AbstractVecOrMat) =
    per_point(Val(:kriga_gp_predict_probability), gp, x)

"""
    predict_gradients(gp, x) -> (; mean, variance, mean_gradient, variance_gradient)

The latent moments, and their d×m gradients in `x`.
"""
function predict_gradients(gp::GP, x::AbstractVecOrMat)
    _, m, d = at = points(x, gp)
    out = (mean = zeros(m), variance = zeros(m), mean_gradient = zeros(d, m),
        variance_gradient = zeros(d, m))
    call(Val(:kriga_gp_predict_gradients), gp, at..., out...)
    out
end

"""
    predict_joint(gp, x) -> (; mean, covariance)

Of f at the points together.
"""
function predict_joint(gp::GP, x::AbstractVecOrMat)
    _, m, _ = at = points(x, gp)
    out = (mean = zeros(m), covariance = zeros(m, m))
    call(Val(:kriga_gp_predict_joint), gp, at..., out...)
    out
end

"""
    sample_latent(gp, x, count, seed)

`count` joint draws of f, as columns.
"""
sample_latent(gp::GP, x::AbstractVecOrMat, count::Integer, seed::Integer) =
    per_point(Val(:kriga_gp_sample_latent), gp, x, Int64(count), Int64(seed); shape = (count,))

"The draws of [`sample_latent`](@ref), with noise added."
sample_observed(gp::GP, x::AbstractVecOrMat, count::Integer, seed::Integer) =
    per_point(Val(:kriga_gp_sample_observed), gp, x, Int64(count), Int64(seed); shape = (count,))

"""
A Gaussian process given data, from [`fit`](@ref) or [`load`](@ref). It never changes, so tasks may
share it. Its `size` is that of its points, `(d, n)`.
"""
@handle GP kriga_gp_free

@handle Data kriga_data_free

Base.size(gp::GP) = sizes(Val(:kriga_gp_size), gp)

function Base.show(io::IO, gp::GP)
    gp.raw == C_NULL && return print(io, "GP(closed)")
    print(io, "GP(", join(size(gp), "×"), " points, ", report(gp)["kernel"], ")")
end

function with_data(use, at::Tuple, y, noise_variance)
    readings = input("y", y, at[2]), input("noise_variance", noise_variance, at[2])
    closing(use, Data(create(Val(:kriga_data_new), at..., readings...)))
end

function learn(name::Val, source::Handle, options; callbacks...)
    with_options("gp", options) do o
        relayed(source; callbacks...) do r
            custom = name == Val(:kriga_gp_fit) ? () : (c_loss(r), c_penalty(r))
            GP(create(name, source, o, custom..., c_progress(r), r))
        end
    end
end

"""
    fit(x, y; noise_variance, progress, loss, penalty, options...) -> GP

Learns the hyperparameters, and conditions on the readings `y` at the columns of `x`. With
`likelihood = "probit"`, `y` has labels of 0 and 1.

`progress(report)` may return `false` to stop with the best so far. `loss(f, y)` and
`penalty(p, θ)` are for BPO. What any of them throws reaches the caller.
"""
function fit(x::AbstractVecOrMat, y::AbstractVector; noise_variance = nothing, progress = nothing,
    loss = nothing, penalty = nothing, options...)
    name = isnothing(loss) && isnothing(penalty) ? Val(:kriga_gp_fit) : Val(:kriga_gp_fit_custom)
    with_data(data -> learn(name, data, options; progress, loss, penalty), points(x), y, noise_variance)
end

"""
    refit(gp; progress, loss, penalty, options...) -> GP

Learns the hyperparameters again on the present readings, from where they are.
"""
refit(gp::GP; progress = nothing, loss = nothing, penalty = nothing, options...) =
    learn(Val(:kriga_gp_refit), gp, options; progress, loss, penalty)

"""
    condition(gp, x, y; noise_variance) -> GP

A model that has these readings too, with the hyperparameters held.
"""
condition(gp::GP, x::AbstractVecOrMat, y::AbstractVector; noise_variance = nothing) =
    with_data(data -> GP(create(Val(:kriga_gp_condition), gp, data)), points(x, gp), y, noise_variance)

"""
    update(gp, [x, y]; remove, noise_variance) -> GP

The same, less the readings in `remove`. They are numbered from 1, oldest first.
"""
update(gp::GP; remove) = updated(gp, C_NULL, from_zero(remove))
update(gp::GP, x::AbstractVecOrMat, y::AbstractVector; remove, noise_variance = nothing) =
    with_data(data -> updated(gp, data, from_zero(remove)), points(x, gp), y, noise_variance)

updated(gp::GP, data, rows::Array{Int64}) =
    GP(create(Val(:kriga_gp_update), gp, data, rows, length(rows), C_NULL))

"""
    report(gp) -> Report

What the fit found.
"""
report(gp::GP) = read_report(Val(:kriga_gp_report), gp)

"""
    theta_quantile(gp, level)

Each hyperparameter's quantile under the learned distribution.
"""
function theta_quantile(gp::GP, level::Real)
    theta = report(gp)["theta", :]
    call(Val(:kriga_gp_theta_quantile), gp, Float64(level), theta, length(theta))
    theta
end

"""
    log_density(gp, x, y; noise_variance)

The log predictive density of each new reading by itself.
"""
function log_density(gp::GP, x::AbstractVecOrMat, y::AbstractVector; noise_variance = nothing)
    out = zeros(length(y))
    with_data(data -> call(Val(:kriga_gp_log_density), gp, data, out), points(x, gp), y, noise_variance)
    out
end

"""
    leave_one_out(gp) -> (; mean, variance, log_density)

Predicts each training reading from the others.
"""
function leave_one_out(gp::GP)
    n = size(gp)[2]
    out = (mean = zeros(n), variance = zeros(n), log_density = zeros(n))
    call(Val(:kriga_gp_leave_one_out), gp, out...)
    out
end

function at_theta(name::Val, gp::GP, theta::AbstractVector)
    value, gradient = Ref(0.0), zeros(length(theta))
    call(name, gp, dense(theta), length(theta), value, gradient)
    (; value = value[], gradient)
end

"""
    log_evidence(gp, θ) -> (; value, gradient)

The log evidence at any `θ`, in the order of the report's `theta_names`.
"""
log_evidence(gp::GP, theta::AbstractVector) = at_theta(Val(:kriga_gp_log_evidence), gp, theta)

"As [`log_evidence`](@ref), for the sum of the leave-one-out log densities."
leave_one_out_score(gp::GP, theta::AbstractVector) =
    at_theta(Val(:kriga_gp_leave_one_out_score), gp, theta)

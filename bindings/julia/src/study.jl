"""
    Study(space; options...)

Optimization or active learning, by [`ask!`](@ref) and [`tell!`](@ref). Calls on one study take
turns. Its `size` is `(d, trials)`. A trial's number is a label, and the first is 0.
"""
@handle Study kriga_study_free

# The library takes turns by threads, and tasks may share one.
call(name::Val, study::Study, arguments::Vararg{Any,N}) where {N} =
    @lock study.turn invoke_c(name, study, arguments...)

Study(space::Space; options...) =
    with_options(o -> Study(create(Val(:kriga_study_new), space, o)), "study", options)

Base.size(study::Study) = sizes(Val(:kriga_study_size), study)

function Base.show(io::IO, study::Study)
    study.raw == C_NULL && return print(io, "Study(closed)")
    print(io, "Study(", history(study)["names"], "; ", size(study)[2], " trials)")
end

"""
    ask!(study) -> (; number, x)
    ask!(study, count; progress)

Suggests a new point, or a vector of `count` to try side by side.
"""
ask!(study::Study) = only(ask!(study, 1))

function ask!(study::Study, count::Integer; progress = nothing)
    d = size(study)[1]
    x, numbers = zeros(d, count), zeros(Int64, count)
    relayed(study; progress) do r
        call(Val(:kriga_study_ask), study, Int64(count), d, c_progress(r), r, x, numbers)
    end
    [(; number, x = x[:, i]) for (i, number) in enumerate(numbers) if number >= 0]
end

"""
    add!(study, x)

Makes trials of your own points, and returns their numbers.
"""
function add!(study::Study, x::AbstractVecOrMat)
    at = points(x, study)
    numbers = zeros(Int64, at[2])
    call(Val(:kriga_study_add), study, at..., numbers)
    numbers
end

"""
    tell!(study, number, value)
    tell!(study, number, values; noise_variance, x)

The objective's value in a trial; or a vector of it and each measured outcome, perhaps with their
noise variances and the settings that were really used.
"""
tell!(study::Study, number::Real, value::Real) =
    call(Val(:kriga_study_tell), study, Int64(number), Float64(value))

function tell!(study::Study, number::Real, values::AbstractVector; noise_variance = nothing,
    x = nothing)
    d, count = size(study)[1], length(values)
    call(Val(:kriga_study_tell_all), study, Int64(number), input("x", x, d), d, dense(values),
        input("noise_variance", noise_variance, count), count)
end

"`fail!(study, number)` says that the trial was run and gave no reading."
fail!(study::Study, number::Real) = call(Val(:kriga_study_fail), study, Int64(number))

"`withdraw!(study, number)` says that the trial was never run, or that its result was wrong."
withdraw!(study::Study, number::Real) = call(Val(:kriga_study_withdraw), study, Int64(number))

"`report(study)` has the recommendation, the best reading, and the gain still to be expected."
report(study::Study) = read_report(Val(:kriga_study_report), study)

"`history(study)` has every trial's state, point and values."
history(study::Study) = read_report(Val(:kriga_study_history), study)

"""
    predict_latent_quantile(study, x, level; outcome = 1)

A quantile of an outcome's true value at each point. Outcome 1 is the objective.
"""
function predict_latent_quantile(study::Study, x::AbstractVecOrMat, level::Real; outcome::Integer = 1)
    at = points(x, study)
    out = zeros(at[2])
    call(Val(:kriga_study_predict), study, Int64(outcome - 1), at..., Float64(level), out)
    out
end

"`model(study; outcome = 1)` is an outcome's present model, in its warped units."
model(study::Study; outcome::Integer = 1) =
    GP(create(Val(:kriga_study_model), study, Int64(outcome - 1)))

"""
    minimize(f, low, high, budget; options...) -> (; x, value)

A whole study of `budget` trials over a box. A value that is not finite is a failure.
"""
function minimize(objective, low::AbstractVector, high::AbstractVector, budget::Integer; options...)
    x = zeros(length(low))
    box = dense(low), input("high", high, length(x)), length(x)
    value = with_options("study", options) do o
        relayed(; objective) do r
            result(Float64, Val(:kriga_minimize), c_objective(), r, box..., Int64(budget), o, x)
        end
    end
    (; x, value)
end

"""
    Bandit(arms; options...)
    Bandit(count; options...)

Chooses among arms, by [`choose!`](@ref) and [`reward!`](@ref), for the most reward. Each arm has a
column of features, or they are `count` independent ones. Arms are numbered from 1, to its `length`.
"""
@handle Bandit kriga_bandit_free

new_bandit(arms::Tuple, options) =
    with_options(o -> Bandit(create(Val(:kriga_bandit_new), arms..., o)), "bandit", options)

Bandit(arms::AbstractVecOrMat; options...) = new_bandit(points(arms), options)
Bandit(count::Integer; options...) = new_bandit((C_NULL, Int64(count), 0), options)

Base.length(bandit::Bandit) = result(Int64, Val(:kriga_bandit_size), bandit)

Base.show(io::IO, bandit::Bandit) =
    print(io, bandit.raw == C_NULL ? "Bandit(closed)" : "Bandit($(length(bandit)) arms)")

"""
    choose!(bandit, [context]; allowed) -> (; arm, ticket)

The arm to pull now, and the ticket for its reward. `allowed` has a `Bool` for each arm.
"""
function choose!(bandit::Bandit, context::AbstractVector = Float64[]; allowed = nothing)
    mask = isnothing(allowed) ? C_NULL : Vector{Bool}(checked("allowed", allowed, length(bandit)))
    arm = Ref(0)
    ticket = result(Int64, Val(:kriga_bandit_choose), bandit, dense(context), length(context), mask, arm)
    (; arm = arm[] + 1, ticket)
end

"`reward!(bandit, ticket, reward)` may come late, in any order, or never."
reward!(bandit::Bandit, ticket::Integer, reward::Real) =
    call(Val(:kriga_bandit_reward), bandit, Int64(ticket), Float64(reward))

"""
    add!(bandit, arms, rewards, [contexts])

A log of earlier rounds, oldest first. `contexts` has a column for each.
"""
function add!(bandit::Bandit, arms::AbstractVector{<:Integer}, rewards::AbstractVector,
    contexts::AbstractVecOrMat = zeros(0, length(arms)))
    x, count, d = points(contexts)
    call(Val(:kriga_bandit_add), bandit, from_zero(checked("arms", arms, count)), x, d,
        input("rewards", rewards, count), count)
end

"`report(bandit, [context])` has each arm's mean, interval, pulls and probability of being best."
function report(bandit::Bandit, context::AbstractVector = Float64[])
    found = read_report(Val(:kriga_bandit_report), bandit, dense(context), length(context))
    found.entries["best"] += 1
    found
end

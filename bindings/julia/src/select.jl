"""
    select(gp, candidates, count; progress, options...) -> (; indices, gains, report)

Picks up to `count` columns of `candidates` to measure next.
"""
function select(gp::GP, candidates::AbstractVecOrMat, count::Integer; progress = nothing, options...)
    at = points(candidates, gp)
    room = min(Int64(count), at[2] + 1) # one too many has the same ending as more
    picks, gains = zeros(Int64, room), zeros(room)
    found = with_options("select", options) do o
        relayed(gp; progress) do r
            read_report(Val(:kriga_gp_select), gp, at..., room, o, c_progress(r), r, picks, gains)
        end
    end
    made = picks .>= 0
    (indices = picks[made] .+ 1, gains = gains[made], report = found)
end

"""
    score(gp, x; options...)

The gain that each point would have as the first pick.
"""
score(gp::GP, x::AbstractVecOrMat; options...) =
    with_options(o -> per_point(Val(:kriga_gp_score), gp, x, o), "select", options)

# The first call checks the sizes, before any memory is taken.
function design(name::Val, d::Int64, n::Int64, seed::Int64)
    call(name, n, d, seed, C_NULL)
    x = zeros(d, n)
    call(name, n, d, seed, x)
    x
end

"""
    sobol(d, n, seed)

A d×n matrix of points from a scrambled Sobol sequence in the unit cube.
"""
sobol(d::Integer, n::Integer, seed::Integer) = design(Val(:kriga_design_sobol), Int64.((d, n, seed))...)

"As [`sobol`](@ref), for a Latin hypercube whose points lie far apart."
latin_hypercube(d::Integer, n::Integer, seed::Integer) =
    design(Val(:kriga_design_latin_hypercube), Int64.((d, n, seed))...)

"""
    Space()

What a study may vary. A point has a number for each parameter, in the order of their adding.
"""
@handle Space kriga_space_free

Space() = Space(create(Val(:kriga_space_new)))

Base.show(io::IO, ::Space) = print(io, "Space(…)")

const Name = Union{AbstractString,Symbol}

function extend!(name::Val, space::Space, arguments...)
    call(name, space, arguments...)
    space
end

"`add_real!(space, name, low, high)` adds a parameter that takes any value in that range."
add_real!(space::Space, name::Name, low::Real, high::Real) =
    extend!(Val(:kriga_space_add_real), space, String(name), Float64(low), Float64(high))

"`add_log!(space, name, low, high)` adds a positive one whose ratios matter."
add_log!(space::Space, name::Name, low::Real, high::Real) =
    extend!(Val(:kriga_space_add_log), space, String(name), Float64(low), Float64(high))

"`add_integer!(space, name, low, high)` adds one that takes each of `low:high`."
add_integer!(space::Space, name::Name, low::Integer, high::Integer) =
    extend!(Val(:kriga_space_add_integer), space, String(name), Int64(low), Int64(high))

"`add_stepped!(space, name, low, high, step)` adds one that takes each of `low:step:high`."
add_stepped!(space::Space, name::Name, low::Real, high::Real, step::Real) =
    extend!(Val(:kriga_space_add_stepped), space, String(name), Float64(low), Float64(high), Float64(step))

"`add_categorical!(space, name, count)` adds a choice with no order, coded from 0."
add_categorical!(space::Space, name::Name, count::Integer) =
    extend!(Val(:kriga_space_add_categorical), space, String(name), Int64(count))

"`add_measured!(space, name, low, high)` adds an outcome that should lie in that range."
add_measured!(space::Space, name::Name, low::Real, high::Real) =
    extend!(Val(:kriga_space_add_measured), space, String(name), Float64(low), Float64(high))

"`add_constraint!(space, a, low, high)` demands `low ≤ a ⋅ x ≤ high` of the parameters so far."
add_constraint!(space::Space, a::AbstractVector, low::Real, high::Real) =
    extend!(Val(:kriga_space_add_constraint), space, dense(a), length(a), Float64(low), Float64(high))

"`set_pool!(space, candidates)` limits suggestions to these columns."
set_pool!(space::Space, candidates::AbstractVecOrMat) =
    extend!(Val(:kriga_space_set_pool), space, points(candidates)...)

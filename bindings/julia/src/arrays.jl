# Arrays whose memory C can read as it is.
const Contiguous{T} = Union{Array{T},SubArray{T,<:Any,<:Array{T},<:Union{
    Tuple{Base.Slice,Union{Base.Slice,UnitRange{Int},Int}},Tuple{Union{Base.Slice,UnitRange{Int}}}}}}

dense(x::Contiguous{Float64}) = x
function dense(x::AbstractArray)
    any(ismissing, x) && throw(ArgumentError("a value is missing; leave it out or fill it in"))
    Array{Float64}(x)
end

# The C arguments x, m and d. A vector is m scalars, unless d is known to be more than 1.
points(x::AbstractMatrix, _ = nothing) = (dense(x), size(x, 2), size(x, 1))
points(x::AbstractVector) = (dense(x), length(x), 1)
points(x::AbstractVector, owner::Handle) = size(owner)[1] == 1 ? points(x) : (dense(x), 1, length(x))

# The library cannot see the length of an array.
function checked(name::String, values::AbstractArray, wanted::Int)
    length(values) == wanted && return values
    hint = name == "y" ? "; each column of x is a point" : ""
    throw(DimensionMismatch("$name has $(length(values)) entries, not $wanted$hint"))
end

input(name::String, values::AbstractArray, wanted::Int) = dense(checked(name, values, wanted))
input(::String, ::Nothing, ::Int) = C_NULL
output(name::String, values::Contiguous{Float64}, wanted::Int) = checked(name, values, wanted)
output(::String, ::Nothing, ::Int) = C_NULL

from_zero(indices) = Int64[index - 1 for index in indices]

# Calls name(handle, x, m, d, arguments..., out), and returns `out`.
function per_point(name::Val, handle::Handle, x, arguments...; shape = ())
    at = points(x, handle)
    out = Array{Float64}(undef, at[2], shape...)
    call(name, handle, at..., arguments..., out)
    out
end

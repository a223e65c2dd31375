libkriga::String = ""

function __init__()
    global libkriga = joinpath(readchomp(`pkg-config --variable=libdir kriga`), "libkriga.so.1")
end

"The version of the library that was loaded."
version() = VersionNumber(unsafe_string(@ccall libkriga.kriga_version()::Cstring))

"""
A failed call, which changed nothing. `message` names the cause, and `status` is its kind, such as
`:invalid_argument`, `:invalid_file` or `:exhausted`.
"""
struct KrigaError <: Exception
    status::Symbol
    message::String
end

Base.showerror(io::IO, error::KrigaError) = print(io, "KrigaError: ", error.message)

const STATUSES = (:invalid_argument, :unknown_name, :invalid_formula, :out_of_memory, :numerical,
    :aborted, :internal, :invalid_file, :exhausted)

@noinline function throw_error(status::Cint, error::Ptr{Cvoid})
    message = unsafe_string(@ccall libkriga.kriga_error_message(error::Ptr{Cvoid})::Cstring)
    @ccall libkriga.kriga_error_free(error::Ptr{Cvoid})::Cvoid
    throw(KrigaError(get(STATUSES, status, :internal), message))
end

# Owns the pointer `raw`, which a finalizer frees.
abstract type Handle end

Base.unsafe_convert(::Type{Ptr{Cvoid}}, handle::Handle) = handle.raw

"""
    close(handle)

Frees a `GP`, `Study` or `Bandit` now; the garbage collector cannot see how large it is. No other
task may be using it.
"""
function Base.close(handle::Handle)
    (@atomic handle.callers) == 0 || throw(ArgumentError("a call with callbacks is using this handle"))
    finalize(handle)
end

# Declares a handle, with the function that frees it.
macro handle(name, free)
    esc(quote
        Base.@__doc__ mutable struct $name <: Handle
            raw::Ptr{Cvoid}
            @atomic callers::Int
            turn::ReentrantLock
            $name(raw::Ptr{Cvoid}) = finalizer(new(raw, 0, ReentrantLock())) do handle
                @ccall libkriga.$free(handle.raw::Ptr{Cvoid})::Cvoid
                handle.raw = C_NULL
            end
        end
        Base.deepcopy_internal(::$name, ::IdDict) = error("copy a handle by save and load")
    end)
end

c_type(::Type{<:Union{Int64,Float64}}) = nothing
c_type(::Type{<:AbstractString}) = Cstring
c_type(::Type) = Ptr{Cvoid}

# Calls a C function, with the error as its last argument. Numbers must be Int64 or Float64, and
# all but text goes as a pointer. Other threads may collect garbage meanwhile.
@generated function invoke_c(::Val{name}, arguments...) where {name}
    typed = [:(arguments[$i]::$(something(c_type(T), T))) for (i, T) in enumerate(arguments)]
    quote
        error = Ref(C_NULL)
        status = @ccall gc_safe = true libkriga.$name($(typed...), error::Ptr{Cvoid})::Cint
        status == 0 || throw_error(status, error[])
        nothing
    end
end

call(name::Val, arguments::Vararg{Any,N}) where {N} = invoke_c(name, arguments...)

# The same, for a function whose last argument before the error is its result.
function result(::Type{T}, name::Val, arguments...) where {T}
    out = Ref{T}()
    call(name, arguments..., out)
    out[]
end

create(name::Val, arguments...) = result(Ptr{Cvoid}, name, arguments...)

function sizes(name::Val, handle::Handle)
    count = Ref(0)
    d = result(Int64, name, handle, count)
    (d, count[])
end

# Frees a handle as soon as `use` is done with it.
function closing(use, handle::Handle)
    try
        use(handle)
    finally
        close(handle)
    end
end

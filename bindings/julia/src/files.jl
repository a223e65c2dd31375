file_calls(::Type{GP}) = ("gp", Val(:kriga_gp_save), Val(:kriga_gp_load))
file_calls(::Type{Study}) = ("study", Val(:kriga_study_save), Val(:kriga_study_load))
file_calls(::Type{Bandit}) = ("bandit", Val(:kriga_bandit_save), Val(:kriga_bandit_load))

"""
    save(gp_study_or_bandit) -> Vector{UInt8}

A file that this and every later release can load, in any language.
"""
function save(handle::Union{GP,Study,Bandit})
    _, name, _ = file_calls(typeof(handle))
    size = Ref(result(Int64, name, handle, C_NULL, 0))
    while true # another task's call may lengthen the file after its size was asked
        file = Vector{UInt8}(undef, size[] + size[] ÷ 8)
        try
            call(name, handle, file, length(file), size)
            return resize!(file, size[])
        catch
            size[] > length(file) || rethrow()
        end
    end
end

"""
    load(GP, file; threads), load(Study, file; threads), load(Bandit, file; threads)

Reads the bytes that [`save`](@ref) gave.
"""
function load(T::Type{<:Union{GP,Study,Bandit}}, file::AbstractVector{UInt8}; options...)
    scope, _, name = file_calls(T)
    bytes = convert(Vector{UInt8}, file)
    with_options(o -> T(create(name, bytes, length(bytes), o)), scope, options)
end

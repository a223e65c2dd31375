@handle Options kriga_options_free

set!(o::Options, name::String, value::Union{AbstractString,Symbol}) =
    call(Val(:kriga_options_set_string), o, name, String(value))
set!(o::Options, name::String, value::Integer) =
    call(Val(:kriga_options_set_int), o, name, Int64(value))
set!(o::Options, name::String, value::Real) =
    call(Val(:kriga_options_set_double), o, name, Float64(value))
set!(o::Options, name::String, values::AbstractArray{<:Real}) =
    call(Val(:kriga_options_set_doubles), o, name, dense(values), length(values))
set!(o::Options, name::String, group::NamedTuple) =
    foreach(((key, value),) -> set!(o, "$name.$key", value), pairs(group))

new_options(scope::String) = Options(create(Val(:kriga_options_new), scope))

function with_options(use, scope::String, keywords)
    isempty(keywords) && return use(C_NULL)
    closing(new_options(scope)) do options
        foreach(((name, value),) -> set!(options, String(name), value), keywords)
        use(options)
    end
end

"""
    help(scope)

A Markdown table of the options of `"gp"`, `"select"`, `"study"` or `"bandit"`.
"""
help(scope::AbstractString) = closing(new_options(String(scope))) do options
    unsafe_string(result(Cstring, Val(:kriga_options_help), options))
end

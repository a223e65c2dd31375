"""
Results by the names in kriga's manual, as a dictionary. `report[name]` is text, a number, or a
vector of several; `report[name, :]` is always a vector.
"""
struct Report <: AbstractDict{String,Union{String,Float64,Vector{Float64}}}
    entries::Dict{String,Union{String,Float64,Vector{Float64}}}
end

Base.length(r::Report) = length(r.entries)
Base.iterate(r::Report, state...) = iterate(r.entries, state...)
Base.get(r::Report, name, default) = get(r.entries, filter(!isspace, lowercase(string(name))), default)
Base.getindex(r::Report, name::AbstractString, ::Colon) = Float64[r[name];]

function entry(raw::Ptr{Cvoid}, name::String)
    count = Ref(0)
    status = @ccall libkriga.kriga_report_get_doubles(raw::Ptr{Cvoid}, name::Cstring,
        C_NULL::Ptr{Cvoid}, 0::Int64, count::Ref{Int64}, C_NULL::Ptr{Cvoid})::Cint
    status == 0 || return unsafe_string(result(Cstring, Val(:kriga_report_get_string), raw, name))
    count[] == 1 && return result(Float64, Val(:kriga_report_get_double), raw, name)
    list = Vector{Float64}(undef, count[])
    call(Val(:kriga_report_get_doubles), raw, name, list, count[], C_NULL)
    list
end

function copy_report(raw::Ptr{Cvoid})
    copied = Report(Dict())
    while (name = result(Cstring, Val(:kriga_report_name), raw, length(copied))) != C_NULL
        copied.entries[unsafe_string(name)] = entry(raw, unsafe_string(name))
    end
    copied
end

@handle RawReport kriga_report_free

read_report(name::Val, arguments...) =
    closing(owner -> copy_report(owner.raw), RawReport(create(name, arguments...)))

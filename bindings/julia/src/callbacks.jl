# Carries Julia functions, and what they throw, across the C ABI.
Base.@kwdef mutable struct Relay
    progress = nothing
    loss = nothing
    penalty = nothing
    objective = nothing
    thrown::Union{Nothing,Some} = nothing
end

Base.unsafe_convert(::Type{Ptr{Cvoid}}, relay::Relay) = pointer_from_objref(relay)

const CONTINUE, STOP, ABORT = Int32(0), Int32(1), Int32(2)

function guarded(body, relay::Relay)::Int32
    try
        body() === false ? STOP : CONTINUE
    catch thrown
        relay.thrown = Some(thrown)
        ABORT
    end
end

borrowed(values::Ptr{Float64}, count::Int64) = unsafe_wrap(Array, values, count)

on_progress(so_far, relay) = guarded(() -> relay.progress(copy_report(so_far)), relay)

on_loss(f, y, count, out, relay) =
    guarded(() -> map!(relay.loss, borrowed.((out, f, y), count)...), relay)

on_penalty(p, count, theta, size, out, relay) = guarded(relay) do
    map!(Base.Fix2(relay.penalty, copy(borrowed(theta, size))), borrowed.((out, p), count)...)
end

on_objective(x, d, out, relay) =
    guarded(() -> unsafe_store!(out, relay.objective(copy(borrowed(x, d)))), relay)

const Doubles = Ptr{Float64}

c_progress(relay::Relay) = isnothing(relay.progress) ? C_NULL :
    @cfunction(on_progress, Int32, (Ptr{Cvoid}, Ref{Relay}))
c_loss(relay::Relay) = isnothing(relay.loss) ? C_NULL :
    @cfunction(on_loss, Int32, (Doubles, Doubles, Int64, Doubles, Ref{Relay}))
c_penalty(relay::Relay) = isnothing(relay.penalty) ? C_NULL :
    @cfunction(on_penalty, Int32, (Doubles, Int64, Doubles, Int64, Doubles, Ref{Relay}))
c_objective() = @cfunction(on_objective, Int32, (Doubles, Int64, Doubles, Ref{Relay}))

# A callback must not free the handle that is calling it.
function relayed(use, handle::Handle; callbacks...)
    @atomic handle.callers += 1
    try
        relayed(use; callbacks...)
    finally
        @atomic handle.callers -= 1
    end
end

# A callback may yield, and must not then move to another thread with the library's frames.
function relayed(use; callbacks...)
    relay, task = Relay(; callbacks...), current_task()
    sticky, task.sticky = task.sticky, true
    try
        use(relay)
    catch
        isnothing(relay.thrown) ? rethrow() : throw(something(relay.thrown))
    finally
        task.sticky = sticky
    end
end

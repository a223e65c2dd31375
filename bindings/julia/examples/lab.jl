# A lab tunes a recipe for yield, with impurity under 2%, in plates of eight. The study waits in a
# file while each plate runs. The chemistry is made up.
using Kriga, Random

function recipes()
    space = Space()
    foreach(name -> add_real!(space, name, 0, 1), (:acid, :base, :salt, :water))
    add_constraint!(space, ones(4), 1, 1)
    add_stepped!(space, :temperature, 40, 90, 5)
    add_log!(space, :catalyst, 1e-3, 1e-1)
    add_categorical!(space, :solvent, 3)
    add_measured!(space, :impurity, -Inf, 2)
end

# The yield and the impurity, in percent. A mixture with much salt sets solid, and gives neither.
function react(rng::AbstractRNG, recipe::Vector{Float64})
    acid, base, salt, _, temperature, catalyst, solvent = recipe
    salt > 0.45 && return nothing
    mixture = (acid - 0.4)^2 + (base - 0.15)^2 + (salt - 0.3)^2
    conditions = ((temperature - 80) / 45)^2 + (log10(catalyst / 0.02) / 2)^2
    yield = (solvent == 1 ? 95 : 80) * exp(-4mixture - conditions)
    [yield + randn(rng), exp((temperature - 60) / 25) + base + 0.03randn(rng)]
end

function campaign(path::String)
    rng, study = Xoshiro(1), Study(recipes(); goal = :maximize)
    for plate in 1:8
        trials = ask!(study, 8)
        write(path, save(study))
        study = load(Study, read(path)) # days later
        for (; number, x) in trials
            reading = react(rng, x)
            isnothing(reading) ? fail!(study, number) : tell!(study, number, reading)
        end
        println("plate $plate: yield ", round(report(study)["recommendation.value"], digits = 1))
    end
    println(history(study)["names"], ": ", round.(report(study)["recommendation.x"], sigdigits = 2))
end

campaign(tempname())

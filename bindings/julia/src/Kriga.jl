"""
Gaussian processes: regression, classification, experimental design, optimization and bandits.

Points are the columns of a d×n matrix. Options are keywords with the names in kriga's manual;
`bpo = (loss = "squared",)` sets `bpo.loss`. Start with [`fit`](@ref), [`Study`](@ref) or
[`Bandit`](@ref).
"""
module Kriga

export GP, Study, Bandit, Space, Report, KrigaError
export fit, refit, condition, update, report, theta_quantile, log_density, leave_one_out
export log_evidence, leave_one_out_score, save, load
export predict_latent, predict_latent!, predict_observed, predict_observed!, predict_quantile
export predict_latent_quantile, predict_probability, predict_gradients, predict_joint
export sample_latent, sample_observed, select, score, sobol, latin_hypercube
export add_real!, add_log!, add_integer!, add_stepped!, add_categorical!, add_constraint!
export add_measured!, set_pool!, ask!, add!, tell!, fail!, withdraw!, history, model, minimize
export choose!, reward!
public help, version

include("library.jl")
include("arrays.jl")
include("options.jl")
include("report.jl")
include("callbacks.jl")
include("gp.jl")
include("predict.jl")
include("select.jl")
include("space.jl")
include("study.jl")
include("bandit.jl")
include("files.jl")

end

# As from_c.c, in Julia.
using Kriga

least(work, repeats::Int) = minimum(_ -> @elapsed(foreach(_ -> work(), 1:repeats)), 1:20) / repeats

function main()
    x = reshape((0:29999) .^ 2 .% 1009 ./ 1009, 3, :)
    y = x[1, 1:300] .* x[2, 1:300] .+ (0:299) .% 7 ./ 70
    fitted(n) = @views fit(x[:, 1:n], y[1:n]; learn = :ml)
    large, small, point = fitted(300), fitted(20), x[:, 1]
    println(least(() -> close(fitted(300)), 1), " ", least(() -> predict_latent(large, x), 1), " ",
        least(() -> predict_latent(small, point), 1000))
end

main()

# Draws regret.dat, which the regret example writes, as regret.png.
set terminal pngcairo size 700,400 font "sans,10"
set output "regret.png"
set tics nomirror out
set key left
set xlabel "minute"
set ylabel "cumulative regret"
plot "regret.dat" using 1:2 with lines linewidth 2 linecolor "#d9480f" title "thompson", \
     "" using 1:3 with lines linewidth 2 linecolor "#1f5fa8" title "thompson, with forgetting", \
     "" using 1:4 with lines linewidth 2 linecolor "#2b8a3e" title "confidence bound, with forgetting"

# Draws active.dat, which the active example writes, as active.png.
set terminal pngcairo size 700,400 font "sans,10"
set output "active.png"
set tics nomirror out
set xlabel "labels"
set ylabel "test log loss"
plot [0:] [0:] "active.dat" using 1:3 with linespoints pointtype 6 linecolor "#d9480f" title "at random", \
     "" using 1:2 with linespoints pointtype 7 linecolor "#1f5fa8" title "by epig"

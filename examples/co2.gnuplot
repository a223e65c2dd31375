# Draws co2.dat, which the co2 example writes, as co2.png.
set terminal pngcairo size 1000,520 font "sans,11"
set output "co2.png"
set ylabel "CO_2 at Mauna Loa (ppm)"
set autoscale xfix
set border 3
set tics nomirror out
set grid linecolor "#dddddd" linetype 1
set key top left reverse Left
plot "co2.dat" index 2 using 1:3:4 with filledcurves linecolor "#b9d5f0" title "95% band", \
     "" index 2 using 1:2 with lines linecolor "#1f5fa8" title "forecast", \
     "" index 0 with points pointtype 7 pointsize 0.3 linecolor "#222222" title "fitted readings", \
     "" index 1 with points pointtype 7 pointsize 0.4 linecolor "#d9480f" title "held-out readings"

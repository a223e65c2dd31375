# Draws bpo.dat, which the bpo example writes, as bpo.png. Blocks 2k and 2k + 1 are the surface and
# the prediction of figure k + 1; block 10 is the second maximum's prediction, and 11 the readings.
array titles[5] = ["1: the likelihood, and its two maxima", "2: in-sample risk, entropy", \
                   "3: with sparsity", "4: with sparsity and the mean of κ", \
                   "5: leave-one-out risk, entropy and sparsity"]
set terminal pngcairo size 1000,1250 font "sans,10"
set output "bpo.png"
set multiplot layout 5,2
set tics nomirror out
set palette defined (0 "white", 1 "#7fb0de")
unset colorbox
unset key
do for [k = 0:4] {
  set contour base
  set cntrparam levels auto 6
  unset surface
  set xrange [0:6]
  set yrange [0:1]
  set table $contours
  splot "bpo.dat" index 2*k
  unset table

  set title titles[k + 1]
  set xlabel "κ"
  set ylabel "noise variance"
  plot "bpo.dat" index 2*k with image, $contours with lines linecolor "#1f5fa8"

  set title "f, with its 95% band"
  set xlabel "x"
  unset ylabel
  plot [-1:8] [-3.5:3.5] "bpo.dat" index 2*k + 1 using 1:3:4 with filledcurves linecolor "#b9d5f0", \
       "" index 2*k + 1 using 1:2 with lines linecolor "#1f5fa8", \
       "" index 10 using 1:(k == 0 ? $2 : NaN) with lines linecolor "#d9480f", \
       "" index 11 with points pointtype 7 linecolor "#222222"
}
unset multiplot

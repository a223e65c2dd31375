# Draws classify.dat, which the classify example writes, as classify.png. Block 0 is the map, and
# block 1 the labelled cases.
set contour base
set cntrparam levels discrete 0.1, 0.5, 0.9
unset surface
set table $contours
splot "classify.dat" index 0
unset table

set terminal pngcairo size 800,520 font "sans,10"
set output "classify.png"
set title "The probability of a dot, with contours at 0.1, 0.5 and 0.9"
set palette defined (0 "#f5b58a", 0.5 "white", 1 "#7fb0de")
set cbrange [0:1]
set tics nomirror out
unset key
plot [-3:3] [-2:2] "classify.dat" index 0 with image, $contours with lines linecolor "#777777", \
     "classify.dat" index 1 using 1:($3 > 0 ? $2 : NaN) with points pointtype 7 linecolor "#1f5fa8", \
     "" index 1 using 1:($3 < 0 ? $2 : NaN) with points pointtype 2 linecolor "#b8390a"

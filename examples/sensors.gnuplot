# Draws sensors.dat, which the sensors example writes, as sensors.png. Blocks 2k and 2k + 1 are one
# criterion's sensors and the standard deviation that they leave.
array titles[3] = ["entropy", "mutual information", "integrated variance"]
set terminal pngcairo size 1050,350 font "sans,10"
set output "sensors.png"
set multiplot layout 1,3
set palette defined (0 "white", 1 "#1f5fa8")
set cbrange [0:1]
set size ratio 1
unset key
unset border
unset xtics
unset ytics
do for [k = 0:2] {
  set title titles[k + 1]
  plot [-3:3] [-3:3] "sensors.dat" index 2*k + 1 using 1:2:(0.05):(0.05):3 with boxxyerror \
       fillstyle solid noborder linecolor palette, \
       "" index 2*k with points pointtype 7 linecolor "#d9480f"
}
unset multiplot

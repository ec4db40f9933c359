numbers("follow-the-loop", sum(c(4, 1, 3)^2) - 1)

numbers("the-faster-cars", with(read.csv("cars.csv"), mean(dist[speed >= 20])))

rescale <- function(x) approx(range(x), 0:1, x)$y
probes("write-a-range", rescale(c(10, 15, 30)), rescale(c(7, -1, 3, 5)))

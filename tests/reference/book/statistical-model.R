cars <- lm(dist ~ speed, read.csv("cars.csv"))
at_four <- predict(cars, data.frame(speed = 4))
between <- function(low, high, years) diff(pnorm(c(low, high), 50000 + 5000 * years, 4000))

list(
  within = 2 * pnorm(1:3) - 1,
  narrowest_peak = dnorm(0, 0, 0.3),
  first_interval_at_six = between(71000, 79000, 6),
  peak_in_millions = dnorm(0.075, 0.075, 0.004),
  near_the_mean = between(74500, 75500, 5),
  negative_stop = pnorm(0, at_four, sigma(cars))
)

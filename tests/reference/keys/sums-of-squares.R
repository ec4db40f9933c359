# A line fitted to n made-up cases that have the given sums of squares.
line_with <- function(n, ssr, sse, direction = 1) {
  unit <- poly(1:n, 2)
  x <- unit[, 1]
  y <- direction * sqrt(ssr) * x + sqrt(sse) * unit[, 2]
  lm(y ~ x)
}

falling <- line_with(10, 500 - 180, 180, direction = -1)
numbers("r-squared-from-sums", summary(falling)$r.squared, cor(falling$model)[1, 2])

numbers("freedom-of-a-parabola", df.residual(lm(sin(1:24) ~ poly(1:24, 2))))

survivor <- line_with(18, 324, 900 - 324)
numbers("complete-the-anova", anova(survivor)$F[1], sigma(survivor))

slope_se <- function(x, y) coef(summary(lm(y ~ x)))[2, 2]
probes("write-standard-error",
       slope_se(c(1, 3, 5, 7, 9), c(59, 63, 78, 83, 97)),
       slope_se(c(0, 1, 4, 6, 7, 12), c(9, 11, 6, 7, 2, 1)))

# Counted: -2.2, -1.7 and 2.6 of eight; then -3, -2, 2.5 and 4 of ten.
probes("count-the-tails", 3 / 8, 4 / 10)

numbers("pupils-per-teacher", with(read.csv("sat.csv"), cor.test(sat, ratio))$statistic)

recent <- subset(read.csv("global_temp.csv"), year >= 2013)
numbers("ten-years-or-fifty", cor(recent$year, recent$anomaly)^2)

orange <- read.csv("orange.csv")
origin <- lm(circumference ~ 0 + age, orange)
numbers("sums-without-intercept", 2 * mean(orange$circumference) * sum(residuals(origin)))

t_of <- function(n) coef(summary(line_with(n, 1, 99)))[2, 3]
numbers("f-from-r-squared", Find(function(n) t_of(n) >= 2 - 1e-9, 3:1000))

# With no slope, R-squared has a beta distribution.
numbers("r-squared-of-noise",
        integrate(function(r) r * dbeta(r, 1 / 2, (6 - 2) / 2), 0, 1, rel.tol = 1e-10)$value)

births <- na.omit(read.csv("births_2014.csv")[c("weight", "gained")])
per_20 <- coef(summary(lm(weight ~ I(gained / 20), births)))
numbers("gain-and-birth-weight", nrow(births), cor(births)[1, 2], per_20[2, 1], per_20[2, 2])

days <- read.csv("bike_rides.csv")
rides <- summary(lm(rides / 1000 ~ temp_feel, days))
numbers("rides-from-an-anova", rides$r.squared, rides$sigma, sd(days$rides) / 1000, coef(rides)[2, 3])

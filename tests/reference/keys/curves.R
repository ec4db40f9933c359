slope <- D(quote(20 + 6 * x - 0.4 * x^2), "x")
slope_at <- function(x) eval(slope)
numbers("too-much-fertilizer", slope_at(5), uniroot(slope_at, c(0, 10), tol = 1e-12)$root)

price <- function(area, garden) exp(9 + 0.7 * log(area) + 0.3 * garden)
numbers("garden-and-floor-area",
        100 * (price(80, 1) / price(80, 0) - 1), 100 * (price(160, 1) / price(80, 1) - 1))

numbers("three-laboratories", coef(lm(c(10, 13, 20) ~ 1, weights = 1 / c(1, 2, 4)^2)))

numbers("a-thousand-claims",
        integrate(function(z) exp(z) * dnorm(z, 7, 1.2), -10, 30, rel.tol = 1e-10)$value)

tea <- function(k) 20 + (90 - 20) * exp(-k * 14)
numbers("cooling-tea", uniroot(function(k) tea(k) - 55, c(0, 1), tol = 1e-12)$root)

weighted <- function(x, y, w) coef(lm(y ~ x, weights = w))
probes("write-weighted-line",
       weighted(c(1, 2, 4, 7), c(3, 4, 9, 8), c(9, 4, 2, 1)),
       weighted(c(0, 1, 2, 3, 5), c(6, 2, 3, -1, 0), c(1, 5, 2, 2, 8)))

smeared <- function(fit, new) mean(exp(predict(fit, new) + residuals(fit)))
probes("write-mean-from-logs",
       smeared(lm(log(ozone) ~ temp + wind, read.csv("airquality.csv")), list(temp = 85, wind = 8)),
       smeared(lm(log(dist) ~ log(speed), read.csv("cars.csv")), list(speed = 20)))

century <- subset(read.csv("global_temp.csv"), year <= 2000)
climate <- function(degree, rows) lm(anomaly ~ poly(year, degree), century[rows, ])
left_out <- function(degree) {
  predicted <- sapply(seq_len(nrow(century)), function(i) predict(climate(degree, -i), century)[i])
  (century$anomaly - predicted)^2
}
squares <- sapply(1:8, left_out)
best <- squares[, which.min(colMeans(squares))]
degree <- min(which(colMeans(squares) <= mean(best) + sd(best) / sqrt(length(best))))
numbers("degree-for-a-forecast", degree, predict(climate(degree, TRUE), data.frame(year = 2022)))

house <- lm(log(gas) ~ temp + insul, read.csv("whiteside.csv"))
gas <- exp(predict(house, data.frame(temp = 5, insul = c("Before", "After"))))
numbers("insulation-in-percentages", 100 * (gas[1] - gas[2]) / gas[1])

# V is the rate at an infinite concentration.
treated <- subset(read.csv("puromycin.csv"), state == "treated")
numbers("reciprocal-of-a-rate", 1 / predict(lm(1 / rate ~ I(1 / conc), treated), list(conc = Inf)))

early <- subset(read.csv("us_population.csv"), year <= 1940)
logistic <- nls(population ~ SSlogis(year, C, m, scale), early, control = list(tol = 1e-7))
numbers("ceiling-on-a-population", coef(logistic)["C"])

# The standard deviation of Y^power, when that of Y is the square root of its mean.
spread <- function(mu, power) power * mu^(power - 1) * sqrt(mu)
numbers("which-rung", uniroot(function(p) spread(100, p) - spread(10, p), c(0.1, 1), tol = 1e-12)$root)

timber <- lm(volume^(1 / 3) ~ diameter, read.csv("cherry_trees.csv"))
root <- predict(timber, list(diameter = 16))
numbers("a-power-for-timber", root^3, (root + 2 * sigma(timber))^3)

pay <- lm(log(wage) ~ education + poly(experience, 2), read.csv("wages_1985.csv"))
log_pay <- function(experience, education = 12) predict(pay, data.frame(education, experience))
numbers("when-wages-peak", 100 * (exp(log_pay(10, 16)) / exp(log_pay(10)) - 1),
        uniroot(function(x) log_pay(x + 1) - log_pay(x - 1), c(0, 55), tol = 1e-12)$root,
        integrate(function(z) exp(z) * dnorm(z, log_pay(10), sigma(pay)), -5, 10, rel.tol = 1e-10)$value)

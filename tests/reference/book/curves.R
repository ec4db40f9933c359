tight <- nls.control(tol = 1e-7, maxiter = 500)
census <- read.csv("us_population.csv")
early <- subset(census, year <= 1860)
in_1970 <- data.frame(year = 1970)
growth <- lm(log(population) ~ I(year - 1790), early)
cars <- read.csv("cars.csv")
power_law <- lm(log(dist) ~ log(speed), cars)
air <- read.csv("airquality.csv")
logged <- lm(log(ozone) ~ temp, air)
windy <- lm(log(ozone) ~ temp + wind, air)

cells <- read.csv("pearson_lee.csv")
means <- aggregate(cbind(inches = daughter * frequency, frequency) ~ mother, cells, sum)
weighted <- lm(inches / frequency ~ mother, means, weights = frequency)

treated <- subset(read.csv("puromycin.csv"), state == "treated")
kinetics <- nls(rate ~ V * conc / (K + conc), treated, list(V = 200, K = 0.1), tight)
inverted <- coef(lm(I(1 / rate) ~ I(1 / conc), treated))

century <- subset(read.csv("global_temp.csv"), year <= 2000)
climate <- lapply(1:8, function(d) lm(anomaly ~ poly(year, d), century))
house <- read.csv("whiteside.csv")
house$insul <- relevel(factor(house$insul), "Before")
ceiling_to <- function(last) {
  coef(nls(population ~ C / (1 + exp(-r * (year - m))), subset(census, year <= last),
           list(C = 250, r = 0.03, m = 1920), tight))[1]
}
rooted <- lm(sqrt(count) ~ spray, read.csv("insect_sprays.csv"))

# The degree with the smallest leave-one-out score, and the lowest within a standard error of it.
picks <- function(fits) {
  squared <- sapply(fits, function(fit) (residuals(fit) / (1 - hatvalues(fit)))^2)
  score <- colMeans(squared)
  best <- which.min(score)
  c(best, min(which(score <= score[best] + sd(squared[, best]) / sqrt(nrow(squared)))))
}
set.seed(1)
x <- seq(-2, 2, length.out = 20)
parabola_picks <- replicate(1000, {
  y <- rnorm(20, x^2)
  picks(lapply(1:6, function(d) lm(y ~ poly(x, d))))
})

list(
  futures = sapply(2:6, function(d) predict(lm(population ~ poly(year, d), early), in_1970)),
  too_high = rowMeans(parabola_picks > 2),
  growth_coef = coef(growth),
  forecast = c(exp(predict(growth, in_1970, interval = "prediction"))),
  power = c(coef(power_law)[2], confint(power_law)[2, ]),
  logged_coef = coef(logged),
  at_65 = c(exp(predict(logged, data.frame(temp = 65), interval = "prediction"))),
  factor = exp(sigma(logged)^2 / 2),
  equal_coef = coef(lm(inches / frequency ~ mother, means)),
  weighted_coef = coef(weighted),
  weighted_se = sqrt(diag(vcov(weighted))),
  weighted_sigma = sigma(weighted),
  table_coef = coef(lm(daughter ~ mother, cells, weights = frequency)),
  kinetics_coef = coef(kinetics),
  kinetics_se = sqrt(diag(vcov(kinetics))),
  trial = coef(lm(c(3, 4, 9, 8) ~ c(1, 2, 4, 7), weights = c(9, 4, 2, 1))),
  smeared = exp(predict(windy, data.frame(temp = 85, wind = 8))) * mean(exp(residuals(windy))),
  climate_cv = sapply(climate, function(fit) sqrt(mean((residuals(fit) / (1 - hatvalues(fit)))^2))),
  climate_picks = picks(climate),
  climate_ahead = sapply(1:8, function(d) {
    recent <- subset(century, year > 1978)
    past <- lm(anomaly ~ poly(year, d), subset(century, year <= 1978))
    sqrt(mean((recent$anomaly - predict(past, recent))^2))
  }),
  climate_2022 = sapply(climate, predict, data.frame(year = 2022)),
  log_interaction_p = coef(summary(lm(log(gas) ~ temp * insul, house)))[4, 4],
  saving = 1 - exp(coef(lm(log(gas) ~ temp + insul, house))[3]),
  inverted = c(1, inverted[2]) / inverted[1],
  ceilings = sapply(c(1940, 1970), ceiling_to),
  typical = c(t(predict(rooted, data.frame(spray = LETTERS[1:6]), interval = "confidence")^2))
)

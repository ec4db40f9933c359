# Only what no R in the chapter computes.
rms <- function(misses) sqrt(mean(misses^2))
leave_one_out <- function(fit) rms(residuals(fit) / (1 - hatvalues(fit)))

gentoo <- lm(body_mass_g ~ flipper_length_mm,
             subset(read.csv("penguins.csv"), species == "Gentoo"))

races <- read.csv("election.csv")
ordinary <- lm(absentee_diff ~ machine_diff, subset(races, disputed == 0))
p_tie <- function(fit) {
  at <- predict(fit, subset(races, disputed == 1), se.fit = TRUE)
  pt((564 - at$fit) / sqrt(at$se.fit^2 + sigma(fit)^2), at$df, lower.tail = FALSE)
}

temps <- read.csv("global_temp.csv")
flat <- lm(anomaly ~ year, subset(temps, year >= 1940 & year <= 1979))
future <- subset(temps, year >= 1980)
ahead <- predict(flat, future, interval = "prediction")

house <- lm(gas ~ temp, subset(read.csv("whiteside.csv"), insul == "Before"))
h0 <- 1 / 11 + 25 / 440

# The chance that a survey's interval holds less than a given share of newcomers. For each
# miss of the line, in units of sigma, find the half-width that would hold just that share.
holds_less <- function(share) {
  needed <- function(miss) uniroot(function(w) pnorm(miss + w) - pnorm(miss - w) - share, c(0, 20))$root
  integrate(function(miss) {
    ratio <- sapply(miss, needed) / (qt(0.975, 9) * sqrt(1 + h0))
    pchisq(9 * ratio^2, 9) * dnorm(miss, 0, sqrt(h0))
  }, -4, 4)$value
}

# The chance that the estimate plus k times sigma-hat is below the true 95th percentile.
root_h <- predict(house, data.frame(temp = 2), se.fit = TRUE)$se.fit / sigma(house)
too_low <- function(k) {
  integrate(function(v) pnorm((qnorm(0.95) - k * sqrt(v / 24)) / root_h) * dchisq(v, 24),
            0, Inf, rel.tol = 1e-12)$value
}
tolerance_k <- uniroot(function(k) too_low(k) - 0.05, c(1, 5), tol = 1e-12)$root

list(
  gentoo_leave_one_out = c(leave_one_out(update(gentoo, . ~ 1)), leave_one_out(gentoo)),
  newcomer_in_confidence_interval = 1 - 2 * pt(-qt(0.975, 9) * sqrt(h0 / (1 + h0)), 9),
  holds_less = sapply(c(0.95, 0.85), holds_less),
  rival_ties = c(p_tie(update(ordinary, . ~ . + I(machine_diff^2))),
                 p_tie(update(ordinary, . ~ . + I(district == 2)))),
  warming_errors = c(leave_one_out(flat), rms(future$anomaly - ahead[, 1])),
  warming_caught = sum(future$anomaly > ahead[, 2] & future$anomaly < ahead[, 3]),
  gas_falls_short = too_low(qt(0.95, 24) * sqrt(1 + root_h^2)),
  gas_tolerance = predict(house, data.frame(temp = 2)) + tolerance_k * sigma(house),
  whole_line = c(pf(qt(0.975, 9)^2 / 2, 2, 9), sqrt(2 * qf(0.95, 2, 9)))
)

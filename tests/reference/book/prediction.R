rms <- function(misses) sqrt(mean(misses^2))
leave_one_out <- function(fit) rms(residuals(fit) / (1 - hatvalues(fit)))
for_one <- function(fit, new, ...) drop(predict(fit, new, interval = "prediction", ...))
# The t statistic and upper tail of a value, as a new case.
as_new_case <- function(fit, new, value) {
  at <- predict(fit, new, se.fit = TRUE)
  t <- (value - at$fit) / sqrt(at$se.fit^2 + sigma(fit)^2)
  c(t, pt(t, at$df, lower.tail = FALSE))
}

gentoo <- lm(body_mass_g ~ flipper_length_mm,
             subset(read.csv("penguins.csv"), species == "Gentoo"))
bird <- data.frame(flipper_length_mm = 225)

air <- subset(read.csv("airquality.csv"), !is.na(ozone))
ozone <- lm(ozone ~ temp, air)
limits <- for_one(ozone, air)

races <- transform(read.csv("election.csv"),
                   absentee = 100 * absentee_diff / (absentee_dem + absentee_rep),
                   machine = 100 * machine_diff / (machine_dem + machine_rep))
earlier <- subset(races, disputed == 0)
contested <- subset(races, disputed == 1)
ordinary <- lm(absentee_diff ~ machine_diff, earlier)
without <- update(ordinary, subset = machine_diff != 44425)
verdict <- function(fit) {
  at <- for_one(fit, contested)
  c(at[1], sigma(fit), at[3], 2 * as_new_case(fit, contested, 1025)[2],
    as_new_case(fit, contested, 564)[2])
}

curved <- update(ordinary, . ~ . + I(machine_diff^2))
by_district <- update(ordinary, . ~ . + I(district == 2))

temps <- read.csv("global_temp.csv")
flat <- lm(anomaly ~ year, subset(temps, year >= 1940 & year <= 1979))
future <- subset(temps, year >= 1980)
ahead <- for_one(flat, future)

orange <- read.csv("orange.csv")
tree_misses <- unlist(lapply(split(orange, orange$tree), function(own) {
  own$circumference - predict(lm(circumference ~ age, subset(orange, tree != own$tree[1])), own)
}))
house <- lm(gas ~ temp, subset(read.csv("whiteside.csv"), insul == "Before"))
sons <- lm(child_height ~ father, subset(read.csv("galton_families.csv"), gender == "male"))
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
  gentoo_mean = drop(predict(gentoo, bird, interval = "confidence")),
  gentoo_one = for_one(gentoo, bird),
  gentoo_training = c(rms(residuals(update(gentoo, . ~ 1))), rms(residuals(gentoo))),
  gentoo_leave_one_out = c(leave_one_out(update(gentoo, . ~ 1)), leave_one_out(gentoo)),
  newcomer_in_confidence_interval = 1 - 2 * pt(-qt(0.975, 9) * sqrt(h0 / (1 + h0)), 9),
  holds_less = sapply(c(0.95, 0.85), holds_less),
  ozone_at_65 = for_one(ozone, data.frame(temp = 65))[2:3],
  ozone_outside = c(sum(air$ozone > limits[, 3]), sum(air$ozone < limits[, 2])),
  election_coef = coef(ordinary),
  election_interval = for_one(ordinary, contested),
  election_counted = as_new_case(ordinary, contested, 1025),
  election_tie = as_new_case(ordinary, contested, 564),
  election_with = verdict(ordinary),
  election_without = verdict(without),
  rival_ties = c(as_new_case(curved, contested, 564)[2],
                 as_new_case(by_district, contested, 564)[2]),
  percentage_tie = as_new_case(lm(absentee ~ machine, earlier), contested, 100 * 564 / 1767)[2],
  warming_errors = c(leave_one_out(flat), rms(future$anomaly - ahead[, 1])),
  warming_caught = sum(future$anomaly > ahead[, 2] & future$anomaly < ahead[, 3]),
  reach_by_hand = qt(0.975, 8) * 4 * sqrt(1.5),
  gas_limit = for_one(house, data.frame(temp = 2), level = 0.9)[3],
  gas_falls_short = too_low(qt(0.95, 24) * sqrt(1 + root_h^2)),
  gas_tolerance = predict(house, data.frame(temp = 2)) + tolerance_k * sigma(house),
  orange_errors = c(rms(tree_misses), leave_one_out(lm(circumference ~ age, orange))),
  cars_leave_one_out = leave_one_out(lm(dist ~ speed, read.csv("cars.csv"))),
  whole_line = c(pf(qt(0.975, 9)^2 / 2, 2, 9), sqrt(2 * qf(0.95, 2, 9))),
  son_of_72 = for_one(sons, data.frame(father = 72))
)

slope_row <- function(fit) coef(summary(fit))[2, ]
test_slope <- function(fit, value) {
  t <- (slope_row(fit)[1] - value) / slope_row(fit)[2]
  c(t, 2 * pt(-abs(t), df.residual(fit)))
}
hc3 <- function(fit) sqrt(sandwich::vcovHC(fit, type = "HC3")[2, 2])

gentoo <- lm(body_mass_g ~ flipper_length_mm,
             subset(read.csv("penguins.csv"), species == "Gentoo"))

temps <- read.csv("global_temp.csv")
years <- function(from, to) lm(anomaly ~ year, subset(temps, year >= from & year <= to))
long_run <- years(1970, 2022)
decade <- years(2003, 2012)
shift <- coef(long_run)[2] * sqrt(sum((1:10 - 5.5)^2)) / sigma(long_run)
windows <- sapply(1970:2013, function(from) confint(years(from, from + 9))[2, ])

daughters <- subset(read.csv("galton_families.csv"), gender == "female")
heights <- lm(child_height ~ mother, daughters)
set.seed(1)
by_row <- sandwich::vcovBS(heights, R = 10000)
by_family <- sandwich::vcovBS(heights, cluster = ~family, R = 10000)

# Row i of `carry` makes the i-th dependent error from the independent ones.
x <- seq(0, 20, length.out = 40)
carry <- outer(1:40, 1:40, function(i, j) ifelse(i >= j, 0.7^(i - j), 0))
covers <- function(error) {
  fit <- lm(50 + 5 * x + error ~ x)
  abs(coef(fit)[2] - 5) < qt(0.975, 38) * c(slope_row(fit)[2], hc3(fit))
}
coverage <- function(draw) rowMeans(replicate(5000, covers(draw())))

salaries <- lm(c(59, 63, 78, 83, 97) ~ c(1, 3, 5, 7, 9))
scores <- lm(math ~ verbal, read.csv("sat.csv"))
# Frequencies are multiples of a quarter, so four copies of the table are whole pairs.
cells <- read.csv("pearson_lee.csv")
pairs <- lm(daughter ~ mother, cells[rep(seq_len(nrow(cells)), 4 * cells$frequency), ])
house <- lm(gas ~ temp, subset(read.csv("whiteside.csv"), insul == "After"))

# How often the usual and the robust interval lie above the truth, and then below it.
sides <- function(large, small) {
  group <- rep(0:1, c(large, small))
  fits <- lm(matrix(rexp((large + small) * 20000, 1 / 4), ncol = 20000) ~ group)
  squares <- rowsum(residuals(fits)^2, group)
  usual <- colSums(squares) / df.residual(fits) * (1 / large + 1 / small)
  # In a group of m, a case has weight 1 / m and leverage 1 / m.
  robust <- colSums(squares / (c(large, small) - 1)^2)
  t <- rbind(coef(fits)[2, ] / sqrt(usual), coef(fits)[2, ] / sqrt(robust))
  t_star <- qt(0.975, large + small - 2)
  c(rowMeans(t > t_star), rowMeans(t < -t_star))
}

list(
  gentoo_slope = slope_row(gentoo)[1:2],
  gentoo_interval = confint(gentoo)[2, ],
  gentoo_test = test_slope(gentoo, 70),
  gentoo_means = colMeans(gentoo$model),
  normal_rule_coverage = 1 - 2 * pt(-1.96, 4),
  long_run_slope = coef(long_run)[2],
  decade_p_value = slope_row(decade)[4],
  decade_interval = confint(decade)[2, ],
  decade_power = 1 - diff(pt(c(-1, 1) * qt(0.975, 8), 8, ncp = shift)),
  window_lows = windows[1, ],
  window_highs = windows[2, ],
  coverage = list(
    coverage(function() rnorm(40, 0, 4)),
    coverage(function() rexp(40, 1 / 4) - 4),
    coverage(function() rnorm(40, 0, 4) * (x / 12)^2),
    coverage(function() drop(carry %*% rnorm(40, 0, 4)))
  ),
  equal_sides = sides(20, 20),
  lopsided_sides = sides(35, 5),
  larger_sides = sides(200, 5),
  heights_se = c(slope_row(heights)[2], hc3(heights)),
  heights_bootstrap_se = sqrt(c(by_row[2, 2], by_family[2, 2])),
  salaries_estimates = c(coef(salaries), sqrt(deviance(salaries) / 5)),
  salaries_log_likelihood = as.numeric(logLik(salaries)),
  salaries_interval = confint(salaries)[2, ],
  eight_cases = 4.4 + c(-2, 2) * qt(0.975, 6),
  scores_test = test_slope(scores, 1),
  pearson = slope_row(pairs)[1:2] * c(1, sqrt((nobs(pairs) - 2) / (sum(cells$frequency) - 2))),
  house_usual = confint(house)[2, ],
  house_robust = coef(house)[2] + c(-1, 1) * qt(0.975, 28) * hc3(house)
)

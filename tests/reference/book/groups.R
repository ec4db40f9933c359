plants <- read.csv("plant_growth.csv")
growth <- lm(weight ~ group, plants)
pairs <- pairwise.t.test(plants$weight, plants$group, p.adjust.method = "bonferroni")$p.value

penguins <- read.csv("penguins.csv", na.strings = "")
masses <- split(penguins$body_mass_g, penguins$species)
pooled <- t.test(masses$Chinstrap, masses$Adelie, var.equal = TRUE)
bills <- na.omit(with(penguins, data.frame(x = bill_length_mm, y = bill_depth_mm, species)))
mass <- lm(body_mass_g ~ sex * species, penguins)
islands <- lm(body_mass_g ~ island + species, penguins)

sleep <- read.csv("sleep.csv")
drugs <- split(sleep$extra, sleep$group)
row_of <- function(test) with(test, c(statistic * stderr, stderr, statistic, p.value))

# The workers that the chapter simulates, cell by cell.
staff <- data.frame(
  stressed = rep(c("no", "yes", "no", "yes"), each = 20),
  sick = rep(c("no", "yes"), each = 40),
  days = c(
    6, 7, 6, 9, 8, 8, 10, 10, 9, 7, 6, 6, 7, 8, 6, 6, 9, 4, 8, 9,
    8, 8, 8, 11, 10, 6, 9, 12, 12, 11, 10, 6, 10, 10, 10, 13, 10, 11, 11, 9,
    13, 13, 16, 15, 13, 16, 14, 11, 15, 14, 11, 15, 13, 13, 15, 10, 11, 13, 14, 13,
    20, 20, 22, 23, 19, 18, 21, 21, 20, 23, 24, 21, 21, 23, 21, 19, 22, 20, 23, 21
  )
)
absence <- lm(days ~ stressed * sick, staff)
uneven <- staff[c(1:30, 41:43, 61:80), ]
stress_sums <- function(data) {
  coding <- list(stressed = "contr.sum", sick = "contr.sum")
  fit <- lm(days ~ stressed * sick, data, contrasts = coding)
  tables <- list(anova(fit), car::Anova(fit, type = 2), car::Anova(fit, type = 3))
  sapply(tables, function(table) table["stressed", "Sum Sq"])
}

house <- read.csv("whiteside.csv")
house$insul <- relevel(factor(house$insul), "Before")
parallel <- lm(gas ~ temp + insul, house)
separate <- lm(gas ~ temp * insul, house)
interval <- function(fit, weights, level = 0.95) {
  se <- sqrt(c(weights %*% vcov(fit) %*% weights))
  sum(weights * coef(fit)) + c(0, -1, 1) * qt((1 + level) / 2, fit$df.residual) * se
}

teeth <- lm(len ~ factor(dose) * supp, read.csv("tooth_growth.csv"))
with_summary <- function(n, mean, sd) mean + sd * c(scale(1:n))
treated <- with_summary(6, 31, 6)
control <- with_summary(18, 26, 3)
k <- 2:10

barley <- transform(read.csv("barley.csv"), crop = (yield_1931 + yield_1932) / 2)
trebi <- function(formula) TukeyHSD(aov(formula, barley))$variety["T-M", c("diff", "p adj")]

list(
  growth_coef = coef(growth),
  growth_se = coef(summary(growth))[2, 2],
  growth_anova = unlist(anova(growth)[1, ]),
  bonferroni = pairs[!is.na(pairs)],
  tukey = unname(TukeyHSD(aov(growth))$group),
  trebi = rbind(trebi(crop ~ variety), trebi(crop ~ location + variety), deparse.level = 0),
  pooled = row_of(pooled),
  pooled_interval = c(pooled$conf.int),
  unpaired = row_of(t.test(drugs[[2]], drugs[[1]], var.equal = TRUE)),
  paired = row_of(t.test(drugs[[2]], drugs[[1]], paired = TRUE)),
  any_pair = ptukey(sqrt(2) * qt(0.975, 9 * k), k, 9 * k, lower.tail = FALSE),
  days = staff$days,
  absence_coef = coef(absence),
  absence_interval = confint(absence)[4, ],
  balanced_sums = stress_sums(staff),
  unbalanced_sums = stress_sums(uneven),
  raw_gap = coef(lm(days ~ stressed, uneven))[2],
  additive_gap = coef(lm(days ~ stressed + sick, uneven))[2],
  simple_gaps = cumsum(coef(lm(days ~ stressed * sick, uneven))[c(2, 4)]),
  plain_change = coef(summary(lm(gas ~ insul, house)))["insulAfter", 1:2],
  adjusted_change = coef(summary(parallel))["insulAfter", 1:2],
  separate_coef = coef(separate),
  slopes_test = unlist(anova(parallel, separate)[2, 5:6]),
  gas_gaps = t(sapply(c(0, 4, 8), function(t) interval(separate, c(0, 0, 1, t)))),
  bill_slopes = c(
    coef(lm(y ~ x, bills))[2],
    coef(lm(y ~ x + species, bills))[2],
    coef(lm(ave(y, species) ~ ave(x, species), bills))[2]
  ),
  species_slopes = sapply(split(bills, bills$species), function(one) coef(lm(y ~ x, one))[2]),
  equal_slopes = anova(lm(y ~ x * species, bills))[3, 5],
  plots_pooled = row_of(t.test(treated, control, var.equal = TRUE))[3:4],
  plots_welch = row_of(t.test(treated, control))[3:4],
  small_f = anova(lm(c(1, 3, 4, 6, 8, 5, 9, 10, 12) ~ factor(rep(1:3, 2:4))))[1, 4],
  sex_gaps = coef(mass)[2] + c(0, coef(mass)[5:6]),
  same_gap = anova(mass)[3, 4],
  island_f = c(anova(islands)[1, 4], car::Anova(islands)[1, 3]),
  teeth_interaction = anova(teeth)[3, 5],
  teeth_gaps = t(sapply(1:3, function(dose) {
    interval(teeth, c(0, 0, 0, 1, dose == 2, dose == 3), 1 - 0.05 / 3)
  }))
)

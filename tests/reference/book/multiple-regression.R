states <- read.csv("sat.csv", row.names = "state")
left_out <- function(fit) sqrt(mean((residuals(fit) / (1 - hatvalues(fit)))^2))
spending <- function(fit) c(coef(fit)["expend"], confint(fit)["expend", ])
alone <- lm(sat ~ expend, states)
both <- lm(sat ~ expend + frac, states)
small <- lm(sat ~ frac, states)
large <- lm(sat ~ frac + expend + ratio + salary, states)
candidates <- list(alone, small, both, large)
states$region <- state.region[match(rownames(states), state.name)]
states$division <- state.division[match(rownames(states), state.name)]
logged <- lm(sat ~ expend + log(frac), states)
final <- update(logged, . ~ . + region)
divisions <- update(logged, . ~ . + division)
without_odd <- function(fit) update(fit, data = states[-which.max(cooks.distance(fit)), ])
sandwiched <- function(fit) {
  se <- sqrt(sandwich::vcovHC(fit, "HC3")["expend", "expend"])
  coef(fit)["expend"] + c(0, -1, 1) * qt(0.975, df.residual(fit)) * se
}
by_region <- function(fit) tapply(residuals(fit), as.character(states$region), mean)

daughters <- subset(read.csv("galton_families.csv"), gender == "female")
one <- lm(child_height ~ mother, daughters)
two <- lm(child_height ~ mother + father, daughters)
parents <- anova(lm(child_height ~ I(mother + father), daughters), two)

economy <- read.csv("longley.csv")
all_six <- lm(employed ~ ., economy)
gnp_only <- lm(employed ~ gnp, economy)

air <- read.csv("airquality.csv")
gain <- function(days) {
  AIC(lm(ozone ~ temp + wind, days)) - AIC(lm(ozone ~ temp + wind + solar_r, days))
}
gentoo <- subset(read.csv("penguins.csv"), species == "Gentoo")
quick <- lm(body_mass_g ~ flipper_length_mm, gentoo)
full <- update(quick, ~ . + bill_length_mm + bill_depth_mm)
bird <- data.frame(flipper_length_mm = 220, bill_length_mm = 48, bill_depth_mm = 15)

list(
  alone_coef = coef(alone),
  both_coef = coef(both),
  both_se = sqrt(diag(vcov(both))),
  pair = predict(both, data.frame(expend = 5:6, frac = 30)),
  band_slopes = sapply(split(states, cut(states$frac, c(0, 15, 55, 100))),
                       function(band) coef(lm(sat ~ expend, band))[2]),
  two_coef = coef(two),
  heights_r2 = c(summary(one)$r.squared, summary(two)$r.squared),
  large_p = coef(summary(large))[3:5, 4],
  together = unlist(anova(small, large)[2, 4:6]),
  expend_sums = c(anova(both)[1, 2], anova(lm(sat ~ frac + expend, states))[2, 2]),
  adjusted = sapply(candidates, function(fit) summary(fit)$adj.r.squared),
  aic = sapply(candidates, AIC),
  cv = sapply(candidates, left_out),
  longley_coef = coef(all_six),
  longley_vif = car::vif(all_six),
  longley_cv = c(left_out(gnp_only), left_out(all_six)),
  regions = as.character(state.region),
  divisions = as.character(state.division),
  ranked = names(sort(residuals(logged))),
  logged_t = coef(summary(logged))["expend", 3],
  score_by_region = c(by_region(logged)),
  spending_by_region = c(by_region(lm(expend ~ log(frac), states))),
  regions_test = unlist(anova(logged, final)[2, 5:6]),
  divisions_p = anova(final, divisions)[2, 6],
  final_sigma = sigma(final),
  odd_one = names(which.max(cooks.distance(final))),
  answers = c(
    spending(final),
    spending(without_odd(final)),
    sandwiched(final),
    spending(lm(sat ~ expend + frac + I(frac^2) + region, states)),
    spending(divisions),
    spending(logged)
  ),
  alone_answer = spending(alone),
  lower_without_regions = c(
    spending(without_odd(logged))[2],
    sandwiched(logged)[2],
    spending(lm(sat ~ expend + frac + I(frac^2), states))[2]
  ),
  parents = unlist(parents[2, 5:6]),
  aic_gains = c(gain(air), gain(na.omit(air))),
  bill_f = anova(quick, full)$F[2],
  penguin_cv = c(left_out(quick), left_out(full)),
  bird = c(predict(full, bird, interval = "prediction"))
)

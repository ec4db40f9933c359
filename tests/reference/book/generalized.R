# The page's glm and multinom stop early, as R does by default. These fits run to the end.
tight <- glm.control(epsilon = 1e-14, maxit = 200)
fit <- function(...) {
  call <- match.call(glm)
  call[[1]] <- quote(glm)
  call$control <- tight
  eval(call, parent.frame())
}
table_of <- function(model, ...) unname(coef(summary(model, ...)))
ratio <- function(model, name, by = 1, ...) {
  row <- coef(summary(model, ...))[name, ]
  exp(by * row[[1]] + abs(by) * row[[2]] * qnorm(c(0.5, 0.025, 0.975)))
}

flights <- na.omit(read.csv("challenger.csv"))
damage <- cbind(failures, rings - failures) ~ temperature
rings <- fit(damage, binomial, flights)
at_31 <- function(link) {
  model <- fit(damage, binomial(link), flights)
  eta <- predict(model, data.frame(temperature = 31), se.fit = TRUE)
  limits <- eta$fit + eta$se.fit * qnorm(c(0.5, 0.025, 0.975))
  c(deviance(model), model$family$linkinv(limits))
}

set.seed(1)
largest <- replicate(2000, {
  y <- rbinom(nrow(flights), 6, fitted(rings))
  max(residuals(suppressWarnings(glm(cbind(y, 6 - y) ~ flights$temperature, binomial)), "pearson"))
})
last_p <- function(model) tail(anova(model, test = "Chisq")[["Pr(>Chi)"]], 1)

sprays <- read.csv("insect_sprays.csv")
quasi <- fit(count ~ spray, quasipoisson, sprays)

# The chapter's simulated town.
town <- data.frame(traffic = 1:24, roundabout = rep(0:1, each = 12), accidents = c(
  2, 2, 4, 7, 7, 17, 21, 21, 14, 22, 17, 28, 24, 18, 16, 22, 23, 22, 19, 34, 25, 18, 28, 32))

survival <- fit(time ~ log10(wbc) + ag, Gamma("log"), read.csv("leukaemia.csv"))

women <- read.csv("womenlf.csv", stringsAsFactors = TRUE)
work <- function(baseline) {
  women$partic <- relevel(women$partic, baseline)
  nnet::multinom(partic ~ hincome + children, women, Hess = TRUE,
                 reltol = 1e-16, maxit = 1000, trace = FALSE)
}
working <- work("not.work")

looms <- fit(breaks ~ wool + tension, quasipoisson, read.csv("warpbreaks.csv"))
berkeley <- read.csv("ucb_admissions.csv")
overall <- fit(admit == "Admitted" ~ gender, binomial, berkeley, freq)
adjusted <- fit(admit == "Admitted" ~ dept + gender, binomial, berkeley, freq)
separate <- fit(admit == "Admitted" ~ dept * gender, binomial, berkeley, freq)

list(
  rings_table = table_of(rings),
  rings_pearson = unname(residuals(rings, "pearson")),
  as_odd = mean(largest >= max(residuals(rings, "pearson"))),
  checks_p = c(last_p(fit(update(damage, ~ . + I(temperature^2)), binomial, flights)),
               table_of(fit(damage, quasibinomial, flights))[2, 4],
               last_p(fit(failures > 0 ~ temperature, binomial, flights))),
  slope_without_odd = coef(fit(damage, binomial, subset(flights, flight != "61A")))[[2]],
  rings_log_likelihood = c(logLik(rings)),
  colder = ratio(rings, "temperature", -10),
  chances = predict(rings, data.frame(temperature = c(70, 53)), type = "response"),
  rings_fall = rings$null.deviance - deviance(rings),
  at_31 = t(sapply(c("logit", "probit", "cloglog"), at_31)),
  spray_dispersion = summary(quasi)$dispersion,
  spray_ratio = ratio(quasi, "sprayC"),
  town_accidents = town$accidents,
  town_ratios = exp(c(
    coef(fit(accidents ~ roundabout, poisson, town))[2],
    coef(fit(accidents ~ roundabout + offset(log(traffic)), poisson, town))[2])),
  survival_dispersion = summary(survival)$dispersion,
  survival_factors = rbind(ratio(survival, 2, dispersion = 1), ratio(survival, 3, dispersion = 1)),
  work_coef = t(coef(working)),
  work_se = t(summary(working)$standard.errors),
  work_shares = predict(working, data.frame(hincome = 15, children = c("absent", "present")), "probs"),
  part_against_full = coef(work("fulltime"))["parttime", "hincome"],
  passing = plogis(1),
  without_coldest = ratio(fit(damage, binomial, subset(flights, temperature > 53)), 2, -10),
  wool = table_of(looms)[2, ],
  men_overall = ratio(overall, "genderMale"),
  men_adjusted = ratio(adjusted, "genderMale"),
  men_without_a = ratio(fit(admit == "Admitted" ~ dept + gender, binomial,
                            subset(berkeley, dept != "A"), freq), "genderMale"),
  berkeley_interaction = anova(adjusted, separate, test = "Chisq")[2, "Pr(>Chi)"]
)

# Writes series.csv and groups.csv, and R's gls, lmer and rlm fits to dependence.json.
#
#   Rscript tests/reference/library/dependence.R     (from the project's root, in UTF-8)

source("tests/reference/library/tools.R")
suppressMessages(library(lmerTest))

# Both are shuffled and unbalanced, with missing values and an empty cell in a * cell.
factors <- function(n) {
  data <- data.frame(
    x = round(rnorm(n), 3), z = round(runif(n, 1, 5), 2), w = round(runif(n, 0.3, 3), 2),
    a = sample(c("p", "q", "r"), n, TRUE, c(5, 3, 2)), b = sample(c("u", "v"), n, TRUE),
    cell = sample(c("k", "l", "m"), n, TRUE)
  )
  data$cell[data$a == "q" & data$cell == "m"] <- "k"
  data
}
keep <- function(data, name, gaps) {
  for (column in gaps) data[sample(nrow(data), 2), column] <- NA
  write.csv(data[sample(nrow(data)), ], file.path(here, paste0(name, ".csv")), row.names = FALSE, na = "", quote = FALSE)
}
set.seed(1)
series <- transform(factors(120), t = 1901:2020)
series$y <- with(series, round(x + (a == "q") + t / 50 + c(arima.sim(list(ar = 0.7), 120)), 3))
series$zigzag <- with(series, round(x + c(arima.sim(list(ar = -0.6), 120)), 3))
keep(series[-c(5, 20:26, 60, 62, 90:91), ], "series", c("x", "y", "t", "w"))

code <- rep(1:24, c(1, 1, 2, sample(3:16, 21, TRUE)))
groups <- transform(factors(length(code)), g = sprintf("g%02d", code), arm = c("c", "d", "e")[code %% 3 + 1])
effect <- function(sd) rnorm(24, 0, sd)[code]
groups$year <- 2000 + ave(code, code, FUN = seq_along)
groups$y <- with(groups, round(
  effect(2) + (1 + effect(1)) * x + effect(0.6) * z + (a == "q") * (1 + effect(1.5)) + (b == "v") * effect(1.5) + (arm == "d") + rnorm(length(x)), 3
))
groups$growth <- with(groups, round(effect(2) + (0.5 + effect(0.4)) * (year - 2005) + rnorm(length(x)), 3))
groups$noise <- with(groups, round(ave(rnorm(length(x)), code, FUN = function(e) e - 0.8 * mean(e)), 3))
keep(groups, "groups", c("x", "y", "g", "w"))

model <- function(data, formula, ...) list(data = data, formula = formula, ...)
timed <- function(formula, ...) model("series", formula, time = "t", ...)
grouped <- function(formula, ...) model("groups", formula, ...)

series_cases <- list(
  model("lake_huron", "level ~ year", time = "year"), model("lake_huron", "level ~ 1", time = "year"),
  model("global_temp", "anomaly ~ poly(year, 2)", time = "year"),
  timed("y ~ x + t"), timed("y ~ a * b + x"), timed("zigzag ~ x + a"), timed("y ~ 0 + a + x"),
  timed("y ~ x * a", weights = "w"), timed("y ~ a + offset(x)", plain = "I(y - x) ~ a"),
  timed("y ~ x + I(2 * x) + b", plain = "y ~ x + b")
)
mixed_cases <- list(
  model("sleep_restriction", "reaction ~ days + (days | subject)"),
  model("sleep_restriction", "reaction ~ days + (days || subject)"),
  model("galton_families", "child_height ~ father + mother + gender + (1 | family)"),
  model("orange", "circumference ~ I(age / 1000) + (0 + I(age / 1000) | tree)"),
  grouped("y ~ 1 + (1 | g)"), grouped("y ~ a + (1 | g)"), grouped("y ~ arm * a + x + (1 | g)"),
  grouped("y ~ x * arm + (x | g)"), grouped("y ~ x + z + (x + z | g)"), grouped("y ~ a * b + (b | g)"),
  grouped("y ~ a + x + (a | g)"), grouped("y ~ a * cell + (1 | g)"), grouped("y ~ x + I(2 * x) + b + (x | g)"),
  grouped("y ~ a * x + (x | g)", weights = "w"), grouped("y ~ b + offset(x) + (1 | g)"),
  grouped("y ~ 0 + arm + x + (1 | g) + (0 + x + z | g)"), grouped("y ~ x + (1 | g:b)"),
  grouped("growth ~ I(year - 2000) + (I(year - 2000) | g)"), grouped("noise ~ x + a + (1 | g)"),
  grouped("growth ~ x + b + (x | g)")
)
huber_cases <- list(
  model("hill_races", "time ~ dist + climb"), model("cars", "dist ~ speed"), model("cars", "dist ~ 1"),
  model("airquality", "ozone ~ temp * wind + solar_r"), model("longley", "employed ~ gnp + year"),
  model("warpbreaks", "breaks ~ wool * tension"), grouped("y ~ a * b + x", weights = "w"), grouped("y ~ 0 + a + x"),
  grouped("y ~ a + offset(x)", plain = "I(y - x) ~ a"), grouped("y ~ x + I(2 * x) + b", plain = "y ~ x + b")
)

# gls and rlm take no offset and no aliased column, so they get a plain formula instead.
plain <- function(case) modifyList(case, list(formula = if (is.null(case$plain)) case$formula else case$plain))
first_rows <- function(values) as_table(head(cbind(values), 4))

series_results <- function(case) {
  fitter <- function(method) function(formula, data, weights = rep(1, nrow(data))) {
    data$variance <- 1 / weights
    data <- data[order(data[[case$time]], na.last = NA), ]
    nlme::gls(formula, data, nlme::corAR1(0.1, reformulate(case$time)), ~variance, method = method)
  }
  m <- fit(plain(case), fitter("REML"))
  full <- fit(plain(case), fitter("ML"))
  sequential <- anova(m)
  c(case, list(
    tidy = as_table(summary(m)$tTable),
    measures = list(
      rho = unname(coef(m$modelStruct$corStruct, FALSE)), sigma = m$sigma, reml_criterion = -2 * c(logLik(m)),
      aic = AIC(full), bic = BIC(full), n = nobs(m)
    ),
    residuals = first_rows(c(residuals(m))), whitened = I(unname(residuals(m, "normalized")[1:8])),
    anova1 = as_table(sequential[rownames(sequential) != "(Intercept)", ])
  ))
}

mixed_results <- function(case) {
  control <- lmerControl("bobyqa", optCtrl = list(rhoend = 1e-12))
  m <- fit(case, function(...) do.call(lmer, list(..., control = control)))
  full <- fit(case, function(...) do.call(lme4::lmer, list(..., REML = FALSE, control = control)))
  variances <- as.data.frame(VarCorr(m))
  tests <- function(type) {
    table <- anova(m, type = type)
    if (nrow(table)) as_table(table[!is.na(table$NumDF) & table$NumDF > 0, 3:6])
  }
  regular <- !anyNA(fixef(m, add.dropped = TRUE))
  # lmerTest does not take a:x to contain a, and ignores a column that repeats another.
  same_type_2 <- !grepl("x \\*|\\* x", case$formula)
  c(case, list(
    tidy = as_table(coef(summary(m))[, c(1, 2, 4, 5, 3), drop = FALSE]),
    measures = list(sigma = sigma(m), reml_criterion = REMLcrit(m), aic = AIC(full), bic = BIC(full), n = nobs(m)),
    sd = I(head(variances$sdcor[is.na(variances$var2)], -1)), correlations = I(variances$sdcor[!is.na(variances$var2)]),
    singular = isSingular(m), effects = as_table(head(ranef(m)[[1]], 4)), residuals = first_rows(residuals(m)),
    population = if (regular) first_rows(predict(m, re.form = NA)),
    anova1 = tests(1), anova2 = if (same_type_2) tests(2), anova3 = if (regular) tests(3),
    vif = if (regular && nrow(anova(m)) > 1) as_table(as.matrix(car::vif(m))[, 1, drop = FALSE])
  ))
}

huber_results <- function(case) {
  m <- fit(plain(case), function(...) do.call(MASS::rlm, list(..., acc = 1e-13, maxit = 1000)))
  terms <- length(labels(terms(m))) > 1 && is.null(case$plain) && attr(terms(m), "intercept")
  c(case, list(
    tidy = as_table(coef(summary(m))), measures = list(sigma = m$s, n = length(m$w)),
    robust_weights = I(head(sort(unname(m$w)), 6)), residuals = first_rows(residuals(m)),
    anova2 = if (terms) as_table(head(car::Anova(m), -1)),
    vif = if (terms) as_table(as.matrix(car::vif(m))[, 1, drop = FALSE])
  ))
}

write_results(suppressMessages(suppressWarnings(list(
  gls = lapply(series_cases, series_results), mixed = lapply(mixed_cases, mixed_results), rlm = lapply(huber_cases, huber_results)
))), "dependence")

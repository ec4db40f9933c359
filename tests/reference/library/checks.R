# R's results for the checks on a fit, clustered errors and profile intervals: checks.json.

source("tests/reference/library/tools.R")
model <- function(data, formula, ...) list(data = data, formula = formula, ...)
rows_used <- function(case, m) load_data(case$data)[rownames(model.frame(m)), ]

influence_of <- function(case) {
  m <- fit(case)
  moves <- cbind(dfbetas(m), dffits(m))
  c(case, list(names = I(colnames(dfbetas(m))), table = as_table(moves[c(1, 2, which.max(abs(dffits(m)))), ])))
}

pure_error <- function(case) {
  m <- fit(case)
  data <- load_data(case$data)
  data <- data[complete.cases(data[c(intersect(all.vars(formula(m)), names(data)), case$weights)]), ]
  setting <- interaction(data[intersect(all.vars(formula(m)[[3]]), names(data))], drop = TRUE)
  means <- lm(I(fitted(m) + c(residuals(m))) ~ setting, weights = weights(m))
  df <- c(df.residual(m) - df.residual(means), df.residual(means))
  F <- (deviance(m) - deviance(means)) / df[1] / sigma(means)^2
  c(case, list(test = c(F, df, pf(F, df[1], df[2], lower.tail = FALSE))))
}

serial <- function(case) {
  test <- lmtest::dwtest(fit(case), iterations = 200)
  c(case, list(test = unname(c(test$statistic, test$p.value))))
}

# MASS::boxcox ignores weights, so the likelihood is that of lm, with the Jacobian.
power <- function(case) {
  m <- fit(case)
  y <- model.response(model.frame(m))
  height <- function(l) c(logLik(lm(I(if (l == 0) log(y) else (y^l - 1) / l) ~ 0 + model.matrix(m), weights = weights(m)))) +
    (l - 1) * sum(log(y[if (is.null(weights(m))) TRUE else weights(m) > 0]))
  best <- optimize(height, c(-5, 5), maximum = TRUE, tol = 1e-10)
  limit <- function(side) uniroot(function(l) height(l) - best$objective + qchisq(0.95, 1) / 2, best$maximum + c(0, side * 5), tol = 1e-11)$root
  if (is.null(weights(m))) stopifnot(abs(with(MASS::boxcox(m, seq(-5, 5, 0.001), plotit = FALSE), x[which.max(y)]) - best$maximum) < 0.001)
  c(case, list(powers = c(limit(-1), best$maximum, limit(1)), heights = sapply(c(-1, 0, 0.5, 2), height)))
}

# With weights, sandwich's HC2 and HC3 are not those of the rows scaled by their roots.
clustered <- function(case) {
  m <- fit(case)
  cluster <- as.character(rows_used(case, m)[[case$cluster]])
  root <- sqrt(if (is.null(weights(m, "working"))) 1 else weights(m, "working"))
  X <- model.matrix(m)[, !is.na(coef(m)), drop = FALSE]
  scaled <- lm(I(root * residuals(m, "working")) ~ 0 + I(root * X))
  se <- function(m, kind) sqrt(diag(sandwich::vcovCL(m, cluster, type = kind)))
  c(case, list(clusters = length(unique(cluster)), se = as_table(cbind(se(m, "HC0"), se(m, "HC1"), se(scaled, "HC2"), se(scaled, "HC3")))))
}

robust_terms <- function(case) {
  m <- fit(case)
  wald <- if (!is.null(case$family)) list(test.statistic = "Wald")
  table <- do.call(car::Anova, c(list(m, type = 2, vcov. = sandwich::vcovHC(m)), wald))
  c(case, list(table = as_table(table[rownames(table) != "Residuals", ])))
}

# confint interpolates between the points of a profile, so they are set close together.
profiled <- function(case) {
  m <- fit(case)
  limits <- if (is.null(case$start)) confint(profile(m, del = 0.05, maxsteps = 400), which(!is.na(coef(m)))) else curve_limits(case, m)
  c(case, list(limits = as_table(limits)))
}

# For nls it fails on so fine a grid, so solve its equation, for curves of two parameters.
curve_limits <- function(case, m) {
  w <- if (is.null(weights(m))) 1 else weights(m)
  data <- load_data(case$data)
  sse <- function(theta) sum(w * (eval(formula(m)[[2]], data) - eval(formula(m)[[3]], c(data, theta)))^2)
  b <- coef(m)
  limit <- function(j, side) {
    least <- function(value) optimize(function(other) sse(replace(replace(b, j, value), -j, other)), b[-j] * c(0.05, 20), tol = 1e-12)$objective
    uniroot(function(value) least(value) - deviance(m) - (sigma(m) * qt(0.975, df.residual(m)))^2, b[j] * c(1, 3^side), extendInt = "yes", tol = 1e-12)$root
  }
  limits <- outer(setNames(1:2, names(b)), c(-1, 1), Vectorize(limit))
  stopifnot(all.equal(limits, confint(update(m, control = nls.control())), 0.01, check.attributes = FALSE))
  limits
}

library(MASS)
results <- suppressMessages(suppressWarnings(list(
  influence = lapply(list(
    model("cars", "dist ~ speed"), model("airquality", "ozone ~ temp * wind"), model("survey", "y ~ x + a * b", weights = "w"),
    model("survey", "y ~ x + a * cell", weights = "sometimes"), model("survey", "count ~ x + a", family = "poisson"),
    model("leukaemia", "time ~ ag + log(wbc)", family = "gamma", link = "log")
  ), influence_of),
  lack_of_fit = lapply(list(
    model("tooth_growth", "len ~ dose"), model("cars", "dist ~ speed"), model("tooth_growth", "len ~ supp + log(dose)"),
    model("airquality", "ozone ~ poly(temp, 2)"), model("survey", "y ~ class + a", weights = "w"),
    model("survey", "y ~ class + a + cell", weights = "sometimes"),
    model("puromycin", "rate ~ vm * conc / (k + conc)", start = list(vm = 200, k = 0.1))
  ), pure_error),
  durbin_watson = lapply(list(
    model("cars", "dist ~ speed"), model("longley", "employed ~ ."), model("airquality", "ozone ~ temp + wind"),
    model("global_temp", "anomaly ~ poly(year, 2)"), model("survey", "y ~ x + a * b"), model("sleep", "extra ~ group"),
    model("whiteside", "gas ~ 0 + temp + insul"), model("us_population", "population ~ poly(year, 2)")
  ), serial),
  box_cox = lapply(list(
    model("cars", "dist ~ speed"), model("airquality", "ozone ~ temp + wind"), model("warpbreaks", "breaks ~ wool * tension"),
    model("survey", "größe ~ x + a * cell"), model("survey", "größe ~ count + b", weights = "sometimes"),
    model("penguins", "body_mass_g ~ 0 + species + sex"), model("cherry_trees", "volume ~ log(diameter) + log(height)")
  ), power),
  clustered = lapply(list(
    model("galton_families", "child_height ~ mother + gender", cluster = "family"), model("orange", "circumference ~ age", cluster = "tree"),
    model("airquality", "ozone ~ temp * wind", cluster = "day"), model("survey", "y ~ x + a * b", weights = "w", cluster = "class"),
    model("survey", "y ~ x + a * cell", cluster = "class"), model("survey", "count ~ x + b + offset(log(größe))", family = "poisson", cluster = "class"),
    model("womenlf", "children ~ partic", family = "binomial", cluster = "hincome")
  ), clustered),
  robust_terms = lapply(list(
    model("penguins", "bill_depth_mm ~ species * sex"), model("survey", "y ~ x * a * b", weights = "w"),
    model("survey", "count ~ x * b + a", family = "poisson")
  ), robust_terms),
  profile = lapply(list(
    model("challenger", "cbind(failures, rings - failures) ~ temperature", family = "binomial"),
    model("survey", "flag ~ x + a", family = "binomial", link = "cloglog"),
    model("survey", "flag ~ x + b", family = "quasibinomial", weights = "w"),
    model("survey", "count ~ x + a * cell + offset(log(größe))", family = "poisson"),
    model("insect_sprays", "count ~ spray", family = "quasipoisson"), model("leukaemia", "time ~ ag + log(wbc)", family = "gamma", link = "log"),
    model("puromycin", "rate ~ vm * conc / (k + conc)", start = list(vm = 200, k = 0.1)),
    model("cars", "dist ~ a * speed^b", start = list(a = 1, b = 1), weights = "speed")
  ), profiled)
)))
write_results(results, "checks")
